# PVSnesLib builds the game's C and assembly sources, and links the gathered assets with them.

_osa_snes_rules := $(PVSNESLIB_HOME)/devkitsnes/snes_rules
ifeq ($(wildcard $(_osa_snes_rules)),)
$(error PVSNESLIB_HOME is "$(PVSNESLIB_HOME)", which has no devkitsnes/snes_rules: set it to \
    PVSnesLib's folder, a path without spaces)
endif

include $(_osa_share)/rules/sdk.mk

# The assembly that a build with OpenSNES left in this folder, which is no source.
_osa_foreign := $(if $(wildcard project_config.inc),\
    %.c.asm %.wrap.asm project_hdr.asm project_sa1_boot.asm)

$(eval $(call _osa_sdk_rules,pvsneslib,$(_osa_snes_rules)))

# Our headers ask for <snes/asset.h>, which PVSnesLib lacks.
_osa_includes += -I$(_osa_share)/templates/pvsneslib
_osa_preprocess = -nostdinc -undef -D__TINYC__ -D__65816__ $(CFLAGS) $(_osa_includes)

_osa_compiled := $(CFILES:.c=.ps)
_osa_objects := $(CFILES:.c=.obj) $(SFILES:.asm=.obj)
_osa_c_command := $(CC) $(CFLAGS) $(HIROM) $(FASTROM) $(DEBUG) $(call _osa_lines_on,CFLAGS)
_osa_link_command := $(OFILES) $(LIBDIRSOBJS)

# What pvsneslib.sed puts in the SDK's recipes. A C file's assembly is removed after the build, so
# its object's receipt names the file before it.
_osa_after_compiler = $(call _osa_keep_written,$(_osa_c_command),$(CC),\
    --flags $(CFLAGS) $(_osa_includes))
_osa_is_c = $(filter $(CFILES:.c=.obj),$@)
_osa_before_assembly = $(if $(_osa_is_c),,$(call _osa_list_asm,-d -s -x,$<))
_osa_after_assembly = $(call _osa_keep_written,$(AS),$(AS) $(if $(_osa_is_c),$*.ps hdr.asm))
_osa_after_link = $(call _osa_keep_written,$(_osa_link_command),$(OFILES) $(LD) \
    $(wildcard $(LIBDIRSOBJS)/*),--wrote $(call _osa_quote,$*.sym))

# hdr.asm has the memory map, and the .BASE that suits it.
_osa_banks = $(or $(shell sed -n 's/^[[:space:]]*\.[Rr][Oo][Mm][Bb][Aa][Nn][Kk][Ss][[:space:]]*\([0-9][0-9]*\).*/\1/p' \
    hdr.asm | head -n 1),8)
$(_osa_assets): $(_osa_gathered) hdr.asm
	@$(_osa_begin)
	$(_osa_q)$(call _osa_check_room,$(_osa_banks),$(HIROM),'.ROMBANKS in hdr.asm')
	@printf '%s\n' '.include "hdr.asm"' '.MACRO ASSET_SECTION' \
	    '.SECTION "asset.\1" SEMISUPERFREE BANKS '$$(($(_osa_banks) - 1))-1 '.ENDM' \
	    '.include "$<"' >$(call _osa_whole,$(@:.o=.asm))
	$(_osa_q)$(AS) -d -s -x -o $(_osa_draft).out $(@:.o=.asm)
	@$(call _osa_keep,$(AS),$< hdr.asm $(AS))

# Whatever has no receipt that still holds is made again. Assembly that a killed build left may be
# cut short, so it is not used for a C file's object.
_osa_roms := $(wildcard *.sfc)
$(eval $(call _osa_receipts,$(call _osa_steps,$(_osa_compiled),$(_osa_c_command)) \
    $(call _osa_steps,$(_osa_objects) $(_osa_assets),$(AS)) \
    $(call _osa_steps,$(_osa_roms),$(_osa_link_command))))
$(call _osa_stale,$(_osa_compiled) $(_osa_objects) $(_osa_assets) $(_osa_roms)): _osa_always
$(wildcard $(patsubst %.obj,%.asm,$(call _osa_stale,$(CFILES:.c=.obj)))): _osa_always
$(_osa_compiled) $(_osa_objects) $(_osa_assets): | _osa_converted

# Under -j, Make 3.81 can spin for ever on the intermediate assembly.
ifneq ($(filter 3.%,$(MAKE_VERSION)),)
.NOTPARALLEL:
endif

.PHONY: all clean _osa_clean_compiled
clean: _osa_clean _osa_clean_compiled cleanBuildRes cleanRom
_osa_clean_compiled:
	$(_osa_q)rm -f $(_osa_compiled) $(CFILES:.c=.asm) $(TARGET) $(TARGET:.sfc=.sym)

# A game's own `all` lists what must come before the ROM, so it must be the first to name the ROM.
# ROMNAME, and so TARGET, is often set below the include: the second expansion waits for it.
ifeq ($(shell grep -Es '^all *:.*(\.sfc|TARGET)' $(firstword $(MAKEFILE_LIST))),)
.SECONDEXPANSION:
all: $$(TARGET)
endif
