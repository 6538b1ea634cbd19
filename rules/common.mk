# What the other files in rules/ share. Private names start with _osa_.

# $(call _osa_plain,VARIABLE): stops unless its value can stand unquoted in a rule and in the shell.
_osa_plain = $(if $(strip $(word 2,$($1)) $(foreach sign,' " ` $$ & ; : % < > \,$(findstring $(sign),$($1)))),\
    $(error $1 is "$($1)", which Make or the shell would read as code; choose a plain name))

# The variables that are read at the include line, and so cannot be set below it.
_osa_early_ca65      := TARGET ASMSRC
_osa_early_pvsneslib := HIROM FASTROM AUDIOFILES
_osa_early_opensnes  := TARGET CSRC ASMSRC LIB_MODULES SOUNDBANK_SRC \
    $(addprefix USE_,LIB HIROM FASTROM SRAM SA1 SUPERFX DSP1 SNESMOD)
_osa_early := OPENSNES PVSNESLIB_HOME TOOLCHAIN ASSET_DIRS ASSET_OUT ASSET_IGNORE ASSET_GENERATED \
    $(_osa_early_$(strip $(TOOLCHAIN)))

# Neither Make nor zsh expands the ~ in OPENSNES=~/opensnes, and a compiler cannot read -I~/opensnes.
$(foreach name,OPENSNES PVSNESLIB_HOME,$(if $(filter ~/%,$($(name))),\
    $(eval $(if $(filter command override,$(origin $(name))),override) $(name) := $$($(name):~/%=$$(HOME)/%))\
    $(eval export $(name))))

# The tool reads ASSET_OUT from its environment.
$(call _osa_plain,ASSET_OUT)
$(eval $(if $(filter command override,$(origin ASSET_OUT)),override) \
    ASSET_OUT := $(filter-out .,$(patsubst ./%,%,$(ASSET_OUT:%/=%))))
export ASSET_OUT
_osa_state := $(ASSET_OUT:=/).opensnes-assets
# Where compilers find outputs: "res/town.inc" in the first, and "../res/town.inc" in the second.
# From the third, "../../art/town.inc" leads to up/up/art.
_osa_ups = $(subst $() ,,$(patsubst ..,/up/up,$(filter ..,$(subst /, ,$1))))
_osa_outputs := $(if $(ASSET_OUT),$(ASSET_OUT) $(foreach folder,$(ASSET_DIRS),\
    $(ASSET_OUT)/$(subst ../,up/,$(folder)) $(addprefix $(ASSET_OUT),$(call _osa_ups,$(folder)))))
# So do the game's rules, and the SDK's that follow an .incbin. Make 3.81 forgets a missing folder.
$(and $(ASSET_OUT),$(filter 3.%,$(MAKE_VERSION)),$(shell mkdir -p $(ASSET_OUT)))
$(if $(ASSET_OUT),$(foreach folder,$(ASSET_DIRS),$(eval vpath $$(folder:./%=%)/% $$(ASSET_OUT))))
_osa_steps := $(_osa_state)/steps
# Recipes start with this, so that V=1 shows them.
_osa_q := $(if $(filter 1,$(V)),,@)

# $(call _osa_quote,TEXT): one word for the shell, whatever is in it.
_osa_quote = '$(subst ','\'',$1)'
_osa_each_quoted = $(foreach word,$1,$(call _osa_quote,$(word)))

# The one-letter options. Make 4 starts MAKEFLAGS with them, or with a space if there are none;
# Make 3.81 puts its long options first.
_osa_letters := $(if $(filter 3.%,$(MAKE_VERSION)),$(firstword $(filter-out --%,$(MAKEFLAGS))),$(if \
    $(filter x-%,x$(MAKEFLAGS)),,$(patsubst x%,%,$(firstword x$(MAKEFLAGS)))))
_osa_silent := $(findstring s,$(_osa_letters))
_osa_dry_run := $(findstring n,$(_osa_letters))$(findstring q,$(_osa_letters))
# A slip in the settings does not stop `make clean`.
_osa_builds := $(filter-out clean clean-assets,$(or $(MAKECMDGOALS),all))

_osa_make = $(MAKE) --no-print-directory -f $(call _osa_quote,$(firstword $(MAKEFILE_LIST)))
# The + lets the inner Make share -j, but would also start it under -n and -q.
_osa_inner = $(if $(_osa_dry_run),,+)$(_osa_q)

# $(call _osa_say,TEXT): a recipe line that reports a step.
_osa_say = @$(if $(_osa_silent),:,printf '%s\n' $(call _osa_quote,$1))

define _osa_newline


endef
