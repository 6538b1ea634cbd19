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

# $(call _osa_assemble,SOURCE): makes $@ and its list of dependencies under other names, then renames
# them, so that a build killed at any moment leaves nothing half written. ca65 escapes only spaces
# in that list; sed keeps the other characters of a file's name from being read as Make's own.
_osa_assemble = new=$(call _osa_quote,$@).$$$$ && trap 'rm -f "$$new".*' EXIT && \
    $(_osa_assembler) --create-dep "$$new.list" -o "$$new.o" $1 && \
    sed -f $(_osa_share)/rules/ca65-dependencies.sed "$$new.list" >"$$new.d" && \
    mv -f "$$new.d" $(call _osa_quote,$@.d) && mv -f "$$new.o" $(call _osa_quote,$@)

# One flat name for each source, wherever it is.
_osa_object = $(_osa_state)/ca65+$(subst /,+,$1).o
_osa_start  := $(_osa_state)/ca65-start.o
_osa_assets := $(_osa_state)/ca65-assets.o
_osa_objects := $(_osa_start) $(foreach source,$(ASMSRC),$(call _osa_object,$(source)))

# $(call _osa_object_rule,OBJECT,SOURCE)
define _osa_object_rule
$1: $2 $(_osa_state)/ca65-flags.value | _osa_converted
	$$(_osa_check)$$(call _osa_say,ca65 $$(patsubst $(_osa_share)/%,%,$$<))
	$$(_osa_q)$$(call _osa_assemble,$$(call _osa_quote,$$<))
endef
$(eval $(call _osa_object_rule,$(_osa_start),$(_osa_share)/runtime/start.s))
$(foreach source,$(sort $(ASMSRC)),\
    $(eval $(call _osa_object_rule,$$(call _osa_object,$(source)),$(source))))

# The gathered file changes with every linked byte, so this object needs no list of dependencies.
$(_osa_assets): $(_osa_gathered) $(_osa_state)/ca65-layout.value $(wildcard $(_osa_tool)) \
        | _osa_converted
	$(_osa_check)$(_osa_q)new=$@.$$$$ && trap 'rm -f $$new.*' EXIT && \
	$(_osa_tool) rom assets $(_osa_gathered) $$new.s $(_osa_layout) && \
	$(CA65) -o $$new.o $$new.s && mv -f $$new.o $@

$(TARGET): $(_osa_objects) $(_osa_assets) $(_osa_state)/ca65-link.value
	$(_osa_check)$(call _osa_say,ld65 $@)
	$(_osa_q)new=$(_osa_state)/ca65-link.$$$$ && trap 'rm -f $$new.*' EXIT && \
	$(_osa_tool) rom config $(_osa_gathered) $(_osa_state)/rom.cfg $(_osa_layout) && \
	$(LD65) -C $(_osa_state)/rom.cfg -m $(_osa_state)/rom.map -o $$new.bin \
	    $(foreach object,$(_osa_objects) $(_osa_assets),$(call _osa_quote,$(object))) \
	    $(LD65FLAGS) && \
	$(_osa_tool) rom finish $$new.bin $(call _osa_quote,$@) $(call _osa_quote,$(ROM_NAME)) \
	    $(_osa_board)

# A remembered value loses its runs of spaces, which count in a title.
_osa_layout_value = $(CA65) $(_osa_layout) $(_osa_needs_sdk)
_osa_link_value = $(TARGET) $(LD65) $(LD65FLAGS) $(ASMSRC) $(subst $() ,_ ,$(ROM_NAME))
$(eval $(call _osa_remember,ca65-flags,_osa_assembler))
$(eval $(call _osa_remember,ca65-layout,_osa_layout_value))
$(eval $(call _osa_remember,ca65-link,_osa_link_value))

# The empty rule spares Make a search for a way to remake the lists.
_osa_lists := $(wildcard $(_osa_objects:=.d))
$(_osa_lists): ;
include $(_osa_lists)
