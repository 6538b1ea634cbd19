# The OpenSNES SDK builds the game's CSRC and ASMSRC, and links the gathered assets with them.

include $(_osa_share)/rules/sdk/sdk.mk
_osa_rules := $(call _osa_find,OPENSNES,make/common.mk)
ifeq ($(shell grep -ls ASSET_SECTION $(OPENSNES)/templates/assets.inc),)
$(error The SDK in $(OPENSNES) is too old: it has no ASSET_SECTION. Update it to v0.35.0 or later)
endif

# The SDK has only LoROM headers and libraries for these chips.
_osa_chip := $(firstword $(foreach name,USE_SA1 USE_SUPERFX,$(if $(filter 1,$($(name))),$(name))))
ifneq ($(and $(_osa_chip),$(filter 1,$(USE_HIROM)),$(_osa_builds)),)
$(error $(_osa_chip) cannot go with USE_HIROM: the SDK maps that chip's cartridge as LoROM. Drop one)
endif

include $(_osa_share)/rules/sdk/opensnes-modules.mk

# The assets are one more of its sources. Its own asset rule is off, as is its guess at the headers.
_osa_assets := $(_osa_steps)/assets.o
_osa_sources := $(ASMSRC)
_osa_flags := $(if $(filter file,$(origin ASFLAGS)),$(ASFLAGS))
override ASMSRC += $(_osa_assets:.o=.asm)
override ASSET_TOML :=
override LOCAL_HEADERS :=
include $(_osa_rules)
$(if $(filter undefine,$(.FEATURES)),$(eval override undefine ASMSRC),$(eval override ASMSRC := $$(_osa_sources)))
ASMSRC := $(_osa_sources)
$(call _osa_expect,CC AS LD ALL_CFLAGS ASFLAGS LINK_OBJS LIBDIR TEMPLATES)

# The SDK has read CFLAGS once and for all, and has replaced ASFLAGS. Its lint gets no CFLAGS.
_osa_cflags := $(subst |,,$(subst $(CFLAGS)|,,$(ALL_CFLAGS)|))
ALL_CFLAGS = $(_osa_cflags) $(CFLAGS) $(_osa_outputs:%=-I%)
ASFLAGS += $(_osa_flags) $(_osa_outputs:%=-I %)
$(eval CLANG_LINT_FLAGS = $(CLANG_LINT_FLAGS) \
    $$(filter -I% -D%,$$(subst -D ,-D,$$(subst -I ,-I,$$(strip $$(ALL_CFLAGS))))))

# It would hand the title to the shell and to sed as code, so the linker's prefix writes it.
project_hdr.asm: override ROM_NAME :=

# An SDK that does not derive ROM_BANK_KB ignores ROM_BANKS.
_osa_bank_setting := $(if $(ROM_BANK_KB),ROM_BANKS)
_osa_banks = $(or $($(_osa_bank_setting)),8)

# On HiROM, only banks $C0 and up show the lower half of each 64 KB, where the assets are placed.
# FastROM speeds up only banks $80 and up, and no cartridge with a chip.
_osa_base := $(if $(filter 1,$(USE_HIROM)),C0,$(if $(_osa_chip),,$(if $(filter 1,$(USE_FASTROM)),80)))
$(_osa_assets:.o=.asm): $(_osa_assets).fresh
	$(_osa_q)$(call _osa_check_room,$(_osa_banks),$(USE_HIROM),$(_osa_bank_setting))
	@printf '%s\n' '.DEFINE OSA_OPENSNES' \
	    $(if $(_osa_base),'.BASE $$$(_osa_base)') '.include "$(_osa_gathered)"' >$@

# Compressed assets lie outside bank 0, where the decoder of some versions cannot read.
_osa_objects := $(patsubst ./%,%,$(filter-out $(LIBDIR)/%,$(LINK_OBJS)))
_osa_lzss := $(if $(filter lzss,$(_osa_for_assets)),$(filter $(LIBDIR)/lzss-asm.o,$(LINK_OBJS)))
ifneq ($(_osa_lzss),)
LINK_OBJS := $(patsubst $(_osa_lzss),$(_osa_steps)/lzss.o,$(LINK_OBJS))
$(eval $(call _osa_sdk_step,$(_osa_steps)/lzss.o,$(_osa_lzss),$(_osa_steps)/lzss.o|$$<||))
$(_osa_steps)/lzss.o: ; $(_osa_q)$(_osa_tool) sdk far-lzss $(_osa_lzss) $@
endif

# The steps. The SDK's own objects may read any of its templates.
_osa_c_objects := $(patsubst ./%,%,$(CSRC:=.o))
_osa_asm_objects := $(patsubst ./%,%,$(ASMSRC:.asm=.o))
_osa_sound := $(filter $(SOUNDBANK_OUT).o,$(_osa_objects))
_osa_start_files := project_config.inc project_hdr.asm project_sa1_boot.asm
_osa_list_c = cc -MM -D__OPENSNES__=1 $(ALL_CFLAGS) $<

# $(call _osa_describe,OBJECT,BY-PRODUCTS,INPUTS,LISTER,SETTINGS)
_osa_describe = $1 $(1:.o=.wrap.asm) $2|$3 $(wildcard $(AS) $(TEMPLATES)/*)|$4|$5 $(AS) $(ASFLAGS) $(LIBDIR)
_osa_c_step = $(call _osa_describe,$1,$(1:.o=.asm),$(wildcard $(CC) \
    $(addprefix $(OPENSNES)/bin/,cproc-qbe qbe)),$(_osa_list_c),$(CC) $(CC65816_G))
_osa_asm_step = $(call _osa_describe,$1,,$<,$(AS) $(ASFLAGS) -I $(TEMPLATES) -M -t $(1:.o=.wrap.asm))
_osa_assets_step = $(call _osa_describe,$1,$(1:.o=.asm),$<,,$(_osa_banks) $(_osa_base))
_osa_sound_step = $(call _osa_describe,$1,$(addprefix $(SOUNDBANK_OUT).,asm h bnk),$(SOUNDBANK_SRC) \
    $(wildcard $(SMCONV)),,$(SOUNDBANK_BANK))
_osa_crt0_step = $(call _osa_describe,$1,$(_osa_start_files),$(wildcard $(HDR_TEMPLATE) \
    $(SA1_BOOT_SRC)),,$(CARTRIDGETYPE) $(ROMSIZE) $(SRAMSIZE))
_osa_rom_step = $(TARGET) $(basename $(TARGET)).sym linkfile|$(LINK_OBJS) $(wildcard $(LD))||$(LD) \
    $(ROM_NAME) $(foreach name,LD_DISCARD BANK0_FAIL_THRESHOLD RAM_FAIL_THRESHOLD SKIP_BANK0_CHECK \
    SKIP_RAM_CHECK SKIP_BANKREAD_CHECK SKIP_NMI_RACE_CHECK,[$($(name))])

$(call _osa_sdk_steps,$(_osa_c_objects),$$(object:.o=),_osa_c_step)
$(call _osa_sdk_steps,$(_osa_asm_objects),$$(object:.o=.asm),_osa_asm_step)
$(call _osa_sdk_steps,$(_osa_assets),$(_osa_gathered),_osa_assets_step)
$(call _osa_sdk_steps,$(_osa_sound),$(SOUNDBANK_SRC),_osa_sound_step)
$(call _osa_sdk_steps,crt0.o,,_osa_crt0_step)
$(call _osa_sdk_steps,$(filter-out $(_osa_c_objects) $(_osa_asm_objects) $(_osa_assets) \
    $(_osa_sound) crt0.o,$(_osa_objects)),,_osa_describe)
$(call _osa_sdk_steps,$(TARGET),$(LINK_OBJS),_osa_rom_step)
$(_osa_start_files): $(call _osa_key,crt0.o).fresh
linkfile: $(call _osa_key,$(TARGET)).fresh
.opensnes_config: | _osa_turn
$(call _osa_key,$(TARGET)).fresh: | $(call _osa_ended,$(filter-out $(LIBDIR)/%,$(LINK_OBJS)))

# One rule writes both, and Make may run it for each. The second run must not meet the assembler.
ifneq ($(_osa_sound),)
$(SOUNDBANK_OUT).asm $(SOUNDBANK_OUT).h: $(call _osa_key,$(_osa_sound)).fresh
$(SOUNDBANK_OUT).h: | $(SOUNDBANK_OUT).asm
$(_osa_sound): | $(SOUNDBANK_OUT).h
endif

$(eval $(call _osa_wrap,CC,$(_osa_c_objects),$$(_osa_tool) sdk compile $$@ \
    $$(call _osa_quote,$$(_osa_list_c))))
$(eval $(call _osa_wrap,AS,$(_osa_objects)))
$(eval $(call _osa_wrap,LD,$(TARGET:./%=%),\
    $$(call _osa_linker,$$(ROM_NAME),$(USE_HIROM),$(LIBDIR),$(_osa_bank_setting))))

all: _osa_rom
_osa_rom: $(call _osa_ended,$(TARGET))
clean: _osa_clean
$(eval $(_osa_steps_read))
