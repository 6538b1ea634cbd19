# The OpenSNES SDK builds the game's CSRC and ASMSRC, and links the gathered assets with them.

ifeq ($(wildcard $(OPENSNES)/make/common.mk),)
$(error OPENSNES is "$(OPENSNES)", which has no make/common.mk: set it to the SDK's folder, \
    a path without spaces)
endif
ifeq ($(shell grep -ls ASSET_SECTION $(OPENSNES)/templates/assets.inc),)
$(error The SDK in $(OPENSNES) is too old: it has no ASSET_SECTION. Update it to v0.35.0 or later)
endif

include $(_osa_share)/rules/sdk.mk
include $(_osa_share)/rules/opensnes-modules.mk

# The SDK's own asset rule is off, and the lists below replace its guess at the headers.
override ASSET_TOML :=
override LOCAL_HEADERS :=
$(eval $(call _osa_sdk_rules,opensnes,$(OPENSNES)/make/common.mk))

.PHONY: all
all: $(TARGET)
clean: _osa_clean

# The lint gets no CFLAGS, and must find headers as the compiler does.
CLANG_LINT_FLAGS += -I. $(filter -I%,$(subst -I ,-I,$(strip $(CFLAGS))))

# These are for the SDK's recipes. A debug build names its second file after the compiler's output.
_osa_compiled = $(if $(CC65816_G),$1,$(_osa_draft) >/dev/null && mv -f $(_osa_draft) $1)
_osa_list_inputs = $(if $(filter $(C_OBJS),$1),$(call _osa_list_c,-D__OPENSNES__=1 $(ALL_CFLAGS)))\
    $(if $(filter $(ASM_OBJS),$1),$(call _osa_list_asm,$(ASFLAGS) -I $(TEMPLATES),$2))
_osa_link = sh $(_osa_share)/rules/opensnes-link.sh $(LD) $(LIBDIR) $@ $(_osa_draft).link \
    $(_osa_write_order)

# On HiROM, only banks $C0 and up show the lower half of each 64 KB, where the assets are placed.
# An SDK that does not derive ROM_BANK_KB ignores ROM_BANKS.
$(_osa_assets): $(_osa_gathered) $(MEMMAP_DEP) $(TEMPLATES)/assets.inc
	$(_osa_q)$(call _osa_check_room,$(if $(ROM_BANK_KB),$(ROM_BANKS),8),$(USE_HIROM))
	@printf '%s\n' $(if $(filter 1,$(USE_HIROM)),'.BASE $$C0') '.include "$<"' \
	    >$(call _osa_whole,$(@:.o=.asm))
	$(call wrap_asm,$(@:.o=.asm),$@)

# The SDK needs its own last object to stay last.
LINK_OBJS := $(patsubst data_init_end.o,$(_osa_assets) data_init_end.o,$(LINK_OBJS))
linkfile: $(_osa_assets)

# Compressed assets lie outside bank 0, where the decoder of some versions cannot read.
ifneq ($(filter lzss,$(_osa_for_assets)),)
_osa_lzss := $(_osa_state)/sdk-lzss.o
LINK_OBJS := $(patsubst $(LIBDIR)/lzss-asm.o,$(_osa_lzss),$(LINK_OBJS))
linkfile: $(filter $(_osa_lzss),$(LINK_OBJS))
$(_osa_lzss): $(LIBDIR)/lzss-asm.o
	$(_osa_q)$(_osa_tool) modules far-lzss $< $@
endif

# The title, without the quotes that the SDK's manual shows, escaped for WLA-DX and then for sed.
# WLA-DX has no way to write a `{` there.
project_hdr.asm: $(HDR_TEMPLATE) project_config.inc
	@name=$$(printf '%s\n' $(call _osa_quote,$(ROM_NAME)) | LC_ALL=C sed 's/^"\(.*\)" *$$/\1/') && \
	title=$$(printf '%-21.21s\n' "$$name" | \
	    LC_ALL=C sed -e 's/[^ -z|}~]/?/g' -e 's/["\\]/\\&/g' -e 's/[\\/&]/\\&/g') && \
	sed "s/__ROM_NAME__/$$title/" $< >$(call _osa_whole,$@)

# Each file depends on the text of the variables that reach it.
_osa_objects := $(filter-out $(LIBDIR)/%,$(LINK_OBJS))
_osa_header_files := project_config.inc project_hdr.asm project_sa1_boot.asm
_osa_sound_files := $(if $(SOUNDBANK_OBJ),$(SOUNDBANK_OUT).asm $(SOUNDBANK_OUT).h)

_osa_c_value = $(ALL_CFLAGS) $(CC65816_G)
_osa_asm_value = $(AS) $(ASFLAGS) $(MEMMAP_INC) $(LIBDIR)
# A remembered value loses its runs of spaces, which count in a title.
_osa_header_value = $(subst $() ,_ ,$(ROM_NAME)) $(HDR_TEMPLATE) $(SA1_BOOT_SRC) \
    $(CARTRIDGETYPE) $(ROMSIZE) $(SRAMSIZE)
_osa_sound_value = $(SOUNDBANK_SRC) $(SOUNDBANK_BANK) $(USE_HIROM)
_osa_link_value = $(TARGET) $(LINK_OBJS) $(foreach name,BANK0_FAIL_THRESHOLD RAM_FAIL_THRESHOLD \
    SKIP_BANK0_CHECK SKIP_RAM_CHECK SKIP_BANKREAD_CHECK SKIP_NMI_RACE_CHECK,[$($(name))])
$(foreach name,c asm header link $(if $(SOUNDBANK_OBJ),sound),\
    $(eval $(call _osa_remember,sdk-$(name),_osa_$(name)_value)))

$(C_OBJS): $(_osa_state)/sdk-c.value $(wildcard $(CC) $(OPENSNES)/bin/cproc-qbe $(OPENSNES)/bin/qbe)
$(_osa_objects): $(_osa_state)/sdk-asm.value | _osa_converted
$(_osa_header_files): $(_osa_state)/sdk-header.value
$(_osa_sound_files): $(_osa_state)/sdk-sound.value
linkfile: $(_osa_state)/sdk-link.value

# Newer SDKs make everything depend on one stamp of their own variables.
ifdef _CONFIG_TEXT
_osa_config_value = $(subst [$(LIB_MODULES)],,$(_CONFIG_TEXT))
$(eval $(call _osa_remember,sdk-config,_osa_config_value))
.opensnes_config: $(_osa_state)/sdk-config.value
	@touch $@
endif

# One rule of the SDK's has both files as targets, so -j would run it twice at once.
ifneq ($(SOUNDBANK_OBJ),)
$(SOUNDBANK_OUT).h: | $(SOUNDBANK_OUT).asm
$(SOUNDBANK_OBJ): | $(SOUNDBANK_OUT).h
endif

$(call _osa_unfinished,$(_osa_sound_files) $(GSU_BINS) $(SPC_BINS) $(TARGET)): _osa_always

# The empty rule spares Make a search for a way to remake the lists.
_osa_lists := $(call _osa_lists_of,$(C_OBJS) $(ASM_OBJS))
$(_osa_lists): ;
include $(_osa_lists)
