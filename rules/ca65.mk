# The toolchain that needs no SDK: ca65 and ld65 build the game's *.s and its assets into $(TARGET).

CA65       ?= ca65
LD65       ?= ld65
CODE_BANKS ?= 1
ASMSRC     ?= $(sort $(wildcard *.s))

.PHONY: all clean
all: $(TARGET)
clean: _osa_clean
	$(_osa_q)rm -f $(call _osa_quote,$(TARGET))

_osa_on = $(if $(filter 1,$($1)),$2)
_osa_board = $(call _osa_on,USE_HIROM,hirom) $(call _osa_on,USE_FASTROM,fastrom) \
    $(call _osa_on,USE_SRAM,sram)
_osa_layout = $(call _osa_quote,$(strip $(CODE_BANKS))) $(_osa_board)
_osa_assembler = $(CA65) --cpu 65816 -I . -I $(_osa_share)/runtime $(CA65FLAGS)

# Why no ROM can be built, if so. Only recipes ask, so the assets can be converted regardless.
_osa_needs_sdk = $(strip $(foreach name,USE_SA1 USE_SUPERFX USE_DSP1 USE_SNESMOD,\
    $(call _osa_on,$(name),$(name))))
_osa_obstacle = $(strip $(or \
    $(if $(strip $(ASMSRC)),,$(if $(CSRC)$(wildcard *.c),$(_osa_no_sdk),$(_osa_no_code))),\
    $(if $(filter %.asm,$(ASMSRC)),$(if $(CSRC)$(wildcard *.c),$(_osa_no_sdk))),\
    $(if $(_osa_needs_sdk),$(_osa_needs_sdk) needs the SDK: set OPENSNES to its folder),\
    $(call _osa_missing,$(CA65)),$(call _osa_missing,$(LD65))))
_osa_no_sdk = This game is in C, which needs an SDK: set OPENSNES (or PVSNESLIB_HOME) to its folder
_osa_no_code = There is no code to build: write main.s, or main.c and set OPENSNES. \
    `make assets` only converts
_osa_missing = $(if $(shell command -v $(firstword $1) 2>/dev/null),,\
    $(firstword $1) was not found: install cc65, or set OPENSNES to build with the SDK)
# Asked once in a run: the first use redefines it.
_osa_check = $(if $(_osa_obstacle),$(error $(_osa_obstacle)))$(eval _osa_check :=)

# One flat name for each source, wherever it is.
_osa_object = $(_osa_state)/ca65+$(subst /,+,$1).o
_osa_start   := $(_osa_state)/ca65-start.o
_osa_assets  := $(_osa_state)/ca65-assets.o
_osa_code    := $(_osa_start) $(foreach source,$(ASMSRC),$(call _osa_object,$(source)))
_osa_objects := $(_osa_code) $(_osa_assets)
_osa_each_quoted = $(foreach word,$1,$(call _osa_quote,$(word)))

# All that decides each step's output, besides files.
_osa_assets_command = $(CA65) $(_osa_layout) $(_osa_needs_sdk)
_osa_link_command = $(LD65) $(LD65FLAGS) $(_osa_layout) $(ASMSRC) [$(ROM_NAME)]

# A step makes $new.out between these two, so a build that is killed leaves nothing half written.
# $(call _osa_keep,COMMAND,INPUTS) puts it in its place, and writes down how it was made.
_osa_begin = $(_osa_check)$(_osa_q)new=$(_osa_state)/ca65.$$$$ && trap 'rm -f $$new.*' EXIT && \
    : >$$new.began
_osa_keep = $(_osa_tool) receipts keep $(call _osa_quote,$@) $(call _osa_quote,$1) $$new \
    $(call _osa_each_quoted,$2)

# $(call _osa_object_rule,OBJECT,SOURCE). Both come unexpanded, so that a name is never evaluated.
define _osa_object_rule
$1: $2 | _osa_converted
	$$(_osa_check)$$(call _osa_say,ca65 $$(patsubst $$(_osa_share)/%,%,$$<))
	$$(_osa_begin) && \
	$$(_osa_assembler) --create-dep $$$$new.list -o $$$$new.out $$(call _osa_quote,$$<) && \
	$$(call _osa_keep,$$(_osa_assembler)) --flags $$(_osa_assembler)
endef
$(eval $(call _osa_object_rule,$$(_osa_start),$$(_osa_share)/runtime/start.s))
$(foreach source,$(sort $(ASMSRC)),\
    $(eval $(call _osa_object_rule,$$(call _osa_object,$$(source)),$$(source))))

# The gathered file changes with every linked byte, so it stands for them all.
$(_osa_assets): $(_osa_gathered) | _osa_converted
	$(_osa_begin) && \
	$(_osa_tool) rom assets $(_osa_gathered) $$new.s $(_osa_layout) && \
	$(CA65) -o $$new.out $$new.s && \
	$(call _osa_keep,$(_osa_assets_command),$(_osa_gathered))

$(TARGET): $(_osa_objects)
	$(_osa_check)$(call _osa_say,ld65 $@)
	$(_osa_begin) && \
	$(_osa_tool) rom config $(_osa_gathered) $(_osa_state)/rom.cfg $(_osa_layout) && \
	$(LD65) -C $(_osa_state)/rom.cfg -m $(_osa_state)/rom.map -o $$new.out \
	    $(call _osa_each_quoted,$(_osa_objects)) $(LD65FLAGS) && \
	$(_osa_tool) rom finish $$new.out $(call _osa_quote,$@) $(call _osa_quote,$(ROM_NAME)) \
	    $(_osa_board) && \
	$(call _osa_keep,$(_osa_link_command),$(_osa_objects))

# Whatever has no receipt that still holds is made again.
$(eval $(call _osa_receipts,\
    $(foreach object,$(_osa_code),$(call _osa_step,$(object),$(_osa_assembler))) \
    $(call _osa_step,$(_osa_assets),$(_osa_assets_command)) \
    $(call _osa_step,$(TARGET),$(_osa_link_command))))
$(filter-out $(_osa_up_to_date),$(_osa_objects) $(TARGET:./%=%)): _osa_always
