# PVSnesLib builds the game's C and assembly sources, and links the gathered assets with them.

_osa_snes_rules := $(PVSNESLIB_HOME)/devkitsnes/snes_rules
ifeq ($(wildcard $(_osa_snes_rules)),)
$(error PVSNESLIB_HOME is "$(PVSNESLIB_HOME)", which has no devkitsnes/snes_rules: set it to \
    PVSnesLib's folder, a path without spaces)
endif

include $(_osa_share)/rules/sdk.mk

$(eval $(call _osa_sdk_rules,pvsneslib,$(_osa_snes_rules)))

# Our headers ask for <snes/asset.h>, which PVSnesLib lacks.
override CFLAGS += -I$(_osa_share)/runtime/pvsneslib
# With its absolute name, Make would not know a header for one that it converts.
_osa_preprocess = -nostdinc -undef -D__TINYC__ -D__65816__ $(subst -I$(CURDIR),-I.,$(CFLAGS))

# hdr.asm has the memory map, and the .BASE that suits it.
_osa_banks = $(or $(shell sed -n 's/^[[:space:]]*\.[Rr][Oo][Mm][Bb][Aa][Nn][Kk][Ss][[:space:]]*\([0-9][0-9]*\).*/\1/p' \
    hdr.asm | head -n 1),8)
$(_osa_assets): $(_osa_gathered) hdr.asm
	$(_osa_q)$(call _osa_check_room,$(_osa_banks),$(HIROM))
	@printf '%s\n' '.include "hdr.asm"' '.MACRO ASSET_SECTION' \
	    '.SECTION "asset.\1" SEMISUPERFREE BANKS '$$(($(_osa_banks) - 1))-1 '.ENDM' \
	    '.include "$<"' >$(call _osa_whole,$(@:.o=.asm))
	$(_osa_q)$(AS) -d -s -x -o $(_osa_draft) $(@:.o=.asm) && mv -f $(_osa_draft) $@

_osa_compiled := $(CFILES:.c=.ps)
_osa_c_value = $(CC) $(CFLAGS) $(HIROM) $(FASTROM) $(DEBUG)
_osa_link_value = $(OFILES) $(LIBDIRSOBJS)
$(foreach name,c link,$(eval $(call _osa_remember,sdk-$(name),_osa_$(name)_value)))

$(_osa_compiled) $(SFILES:.asm=.obj): $(_osa_state)/sdk-c.value | _osa_converted
$(CFILES:.c=.obj): hdr.asm
$(call _osa_unfinished,$(_osa_compiled) $(OFILES) *.sfc): _osa_always

.PHONY: all clean _osa_clean_compiled
clean: _osa_clean _osa_clean_compiled cleanBuildRes cleanRom
_osa_clean_compiled:
	$(_osa_q)rm -f $(_osa_compiled) $(TARGET) $(TARGET:.sfc=.sym)

_osa_lists := $(call _osa_lists_of,$(_osa_compiled) $(SFILES:.asm=.obj))
$(_osa_lists): ;
include $(_osa_lists)

# A game's own `all` lists what must come before the ROM, so it must be the first to name the ROM.
# ROMNAME, and so TARGET, is often set below the include: the second expansion waits for it.
ifeq ($(shell grep -Es '^all *:.*(\.sfc|TARGET)' $(firstword $(MAKEFILE_LIST))),)
.SECONDEXPANSION:
all: $$(TARGET)
endif
