# The toolchain that needs no SDK: ca65 and ld65 build the game's *.s and its assets into $(TARGET).

LD65       ?= ld65
CODE_BANKS ?= 1
ROM_REGION ?= ntsc
ASMSRC     ?= $(sort $(wildcard *.s))

.PHONY: all clean
all _osa_rom: $(TARGET)
clean: _osa_clean
	$(_osa_q)rm -f $(call _osa_quote,$(TARGET))

_osa_on = $(if $(filter 1,$($1)),$2)
_osa_layout = $(call _osa_settings,CODE_BANKS USE_HIROM USE_FASTROM USE_SRAM) $(_osa_needs_sdk)
_osa_assembler = $(CA65) --cpu 65816 $(_osa_includes) $(CA65FLAGS)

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
_osa_can_build = $(if $(_osa_obstacle),$(error $(_osa_obstacle)))$(eval _osa_can_build :=)

# Each ROM has objects of its own, so that two may be built at once with other flags.
_osa_prefix := $(call _osa_key,$(TARGET))
_osa_object = $(_osa_prefix)+$(subst /,+,$1).o
_osa_start   := $(_osa_prefix)-start.o
_osa_assets  := $(_osa_prefix)-assets.o
_osa_runtime := $(_osa_prefix)-routines.o
_osa_objects := $(_osa_start) $(foreach source,$(ASMSRC),$(call _osa_object,$(source))) $(_osa_runtime) \
    $(_osa_assets)

include $(_osa_share)/rules/ca65/assets.mk

_osa_runtime_step = $(_osa_runtime)|$(_osa_routines)||$(CA65)
$(eval $(call _osa_step,$$(_osa_runtime),$$(_osa_routines),$$(_osa_runtime_step)))
$(_osa_runtime):
	$(_osa_begin) && $(CA65) -o $$new.out $(_osa_routines) && $(_osa_end)

# $(call _osa_object_rule,OBJECT,SOURCE). Both come unexpanded, so that a name is never evaluated.
define _osa_object_rule
$(call _osa_step,$1,$2,$$(basename $$@)|$$<|cat $$(call _osa_quote,$$(basename $$@).list)|$$(_osa_assembler))
$1: $2
	$$(_osa_can_build)$$(call _osa_say,ca65 $$(patsubst $$(_osa_share)/%,%,$$<))
	$$(_osa_begin) && \
	$$(_osa_assembler) --create-dep $$$$new.list -o $$$$new.out $$(call _osa_quote,$$<) && \
	mv -f $$$$new.list "$$$$key.list" && $$(_osa_end)
endef
$(eval $(call _osa_object_rule,$$(_osa_start),$$(_osa_share)/runtime/start.s))
$(foreach source,$(sort $(ASMSRC)),\
    $(eval $(call _osa_object_rule,$$(call _osa_object,$$(source)),$$(source))))

_osa_header = $(call _osa_settings,TARGET ROM_REGION) $(call _osa_quote,ROM_NAME=$(ROM_NAME))
_osa_link_step = $(TARGET)|$(_osa_objects) $(LD65_EXTRA)||$(LD65) $(LD65FLAGS) $(_osa_layout) $(_osa_header)
$(eval $(call _osa_step,$$(TARGET),$$(_osa_objects) $$(LD65_EXTRA),$$(_osa_link_step)))
$(TARGET):
	$(_osa_can_build)$(call _osa_say,ld65 $@)
	$(_osa_begin) && mkdir -p $(call _osa_quote,$(@D)) && \
	$(_osa_tool) rom config "$$key.cfg" $(_osa_layout) $(call _osa_settings,LD65_EXTRA) && \
	$(LD65) -C "$$key.cfg" -m $(_osa_state)/rom.map -o $$new.out \
	    $(call _osa_each_quoted,$(_osa_objects)) $(LD65FLAGS) && \
	$(_osa_tool) rom finish $$new.out $(_osa_layout) $(_osa_header) && $(_osa_end)

$(eval $(_osa_steps_read))
