# Converts the stale assets and gathers their data. The tool finds what is stale, in one call that
# writes nothing, and Make schedules it.

_osa_gathered := $(_osa_state)/assets.asm
_osa_routines := $(_osa_state)/routines.s
_osa_option = $(if $(strip $2),$(call _osa_quote,--$1=$(strip $2)))
# A PVSnesLib game lists no sources: its SDK takes all that it finds.
_osa_assembly := $(ASMSRC) $(if $(filter pvsneslib,$(TOOLCHAIN)),\
    $(wildcard *.asm $(addprefix $(or $(SRC),src)/,*.asm */*.asm */*/*.asm)))
_osa_project_options := $(call _osa_quote,--dirs=$(strip $(ASSET_DIRS))) \
    $(call _osa_option,ignore,$(ASSET_IGNORE)) $(call _osa_option,generated,$(ASSET_GENERATED)) \
    $(call _osa_option,sources,$(_osa_assembly)) $(call _osa_option,sdk,$(OPENSNES)) \
    $(if $(strip $(_osa_assembly)),\
        $(call _osa_quote,--make=MAKEFLAGS=$(call _osa_quote,-- $(MAKEOVERRIDES)) $(_osa_make)))
ifdef OPENSNES
export OPENSNES
endif

# In `make clean all`, what is fresh now will be gone, and the goals must run one after the other.
_osa_cleans := $(filter clean clean-assets,$(MAKECMDGOALS))
ifneq ($(_osa_cleans),)
.NOTPARALLEL:
endif

# Make 3.81 may compare whole seconds. Before Make 4.4, $(shell) gets no exported variable.
_osa_scan = $(shell $(_osa_tool) scan $1 --out=$(ASSET_OUT) $(_osa_project_options) \
    --letters=$(_osa_letters)$(if $(_osa_cleans),B) $(call _osa_option,goals,$(MAKECMDGOALS)) \
    $(if $(filter 3.%,$(MAKE_VERSION)),--whole-seconds) \
    $(if $(_osa_builds),,--no-rules))
_osa_is_whole = $(findstring | _osa_scanned:=1,|$(_osa_rules))

# In a checkout, a tool that is missing or older than its sources gives no answer, and is built.
ifneq ($(if $(OPENSNES_ASSETS_TOOL),,$(_osa_checkout)),)
_osa_rules := $(if $(wildcard $(_osa_tool)),$(call _osa_scan,--checkout=$(_osa_checkout)))
ifeq ($(_osa_is_whole),)
ifeq ($(shell sh $(_osa_share)/rules/build-tool.sh $(_osa_checkout) $(call _osa_quote,$(MAKE))),)
$(error opensnes-assets did not build. `make -C $(_osa_checkout) setup` installs what it needs)
endif
_osa_rules := $(call _osa_scan)
endif
else
_osa_rules := $(call _osa_scan)
endif
ifeq ($(_osa_is_whole),)
$(error $(_osa_tool) did not list the assets)
endif

# A game's `rebuild: clean all` cleans after the scan, so another Make has to look again, once.
_osa_cleaned :=
_osa_restore = $(if $(_osa_cleaned),$(eval _osa_cleaned :=)$(_osa_inner)$(_osa_make) _osa_converted)

# $(call _osa_build,JOBS): the start of a job's recipe. Only in a recipe does MAKEFLAGS show -j.
_osa_build = $(_osa_restore)$(_osa_newline)$(_osa_q)$(_osa_tool) build \
    $(strip $(if $(findstring B,$(_osa_letters)),--force) \
    $(if $(_osa_silent),--quiet) $(if $(filter-out -j1,$(filter -j%,$(MAKEFLAGS))),--among=$1))

.PHONY: assets _osa_converted _osa_prepare _osa_gather _osa_clean
assets: _osa_converted
# Under -n and -q no job runs, so only Make can tell whether these are stale.
_osa_converted: $(ASSET_GENERATED) ; $(_osa_restore)
$(_osa_gathered) $(_osa_routines): ;

_osa_prepare:
	$(_osa_q)$(_osa_tool) prepare $(_osa_project_options)

_osa_gather:
	$(_osa_q)$(_osa_tool) gather

_osa_clean:
	$(_osa_q)$(_osa_tool) step clean $(_osa_steps)
	@rmdir .opensnes-turn*/* .opensnes-turn* 2>/dev/null || :
	$(_osa_q)$(_osa_tool) clean $(_osa_project_options)$(if $(_osa_cleans),,$(eval _osa_cleaned := 1))

$(eval $(subst |,$(_osa_newline),$(_osa_rules)))
_osa_rules :=
