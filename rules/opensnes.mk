# The OpenSNES SDK builds the game's CSRC and ASMSRC, and links the gathered assets with them.

ifeq ($(wildcard $(OPENSNES)/make/common.mk),)
$(error OPENSNES is "$(OPENSNES)", which has no make/common.mk: set it to the SDK's folder, \
    a path without spaces)
endif
ifeq ($(shell grep -ls ASSET_SECTION $(OPENSNES)/templates/assets.inc),)
$(error The SDK in $(OPENSNES) is too old: it has no ASSET_SECTION. Update it to v0.35.0 or later)
endif

# The SDK has only LoROM headers and libraries for these chips. A slip does not stop `make clean`.
_osa_chip := $(firstword $(foreach name,USE_SA1 USE_SUPERFX,$(if $(filter 1,$($(name))),$(name))))
ifneq ($(and $(_osa_chip),$(filter 1,$(USE_HIROM)),$(filter-out clean,$(or $(MAKECMDGOALS),all))),)
$(error $(_osa_chip) cannot go with USE_HIROM: the SDK maps that chip's cartridge as LoROM. Drop one)
endif

include $(_osa_share)/rules/sdk.mk
include $(_osa_share)/rules/opensnes-modules.mk

# The SDK's own asset rule is off, and receipts replace its guess at the headers.
override ASSET_TOML :=
override LOCAL_HEADERS :=
$(eval $(call _osa_sdk_rules,opensnes,$(OPENSNES)/make/common.mk))

.PHONY: all
all: $(TARGET)
clean: _osa_clean

# The lint gets no CFLAGS, and must find headers as the compiler does.
CLANG_LINT_FLAGS += -I. $(filter -I%,$(subst -I ,-I,$(strip $(CFLAGS))))

# What opensnes.sed puts in the SDK's recipes.

# $(call _osa_compiled,FILE) follows the compiler's -o. A debug build names its second file after
# that one, so it cannot be a draft.
_osa_compiled = $(if $(CC65816_G),$1 && $(call _osa_localize,$1),\
    $(_osa_draft) >/dev/null && $(call _osa_localize,$(_osa_draft)) && mv -f $(_osa_draft) $1)
_osa_localize = $(call _osa_list_c,-D__OPENSNES__=1 $(ALL_CFLAGS)) && \
    $(_osa_tool) modules localize $1 $@ $(_osa_draft).list

# $(call _osa_before_assembly,SOURCE) and _osa_after_assembly surround each run of the assembler.
# A C file's step began with the compiler, and the gathered file stands for all that it includes.
_osa_is_c = $(filter $(C_OBJS:./%=%),$@)
_osa_before_assembly = $(if $(_osa_is_c)$(filter $(_osa_assets),$@),,\
    $(call _osa_list_asm,$(ASFLAGS) -I $(TEMPLATES),$1))
_osa_after_assembly = $(call _osa_keep,$(call _osa_command_of,$@),$< $(AS) $(MEMMAP_DEP) \
    $(if $(_osa_is_c),$(wildcard $(CC) $(addprefix $(OPENSNES)/bin/,cproc-qbe qbe))) \
    $(if $(filter $(SOUNDBANK_OBJ),$@),$(SOUNDBANK_SRC) $(SOUNDBANK_OUT).h $(SMCONV)),\
    --wrote $(@:.o=.wrap.asm) $(if $(_osa_is_c),$(@:.o=.asm)) \
        $(if $(filter $(SOUNDBANK_OBJ),$@),$(addprefix $(SOUNDBANK_OUT).,asm h bnk)) \
    --flags $(if $(_osa_is_c),$(ALL_CFLAGS),$(ASFLAGS) -I $(TEMPLATES)))
_osa_begin_assembly = $(if $(_osa_is_c),,$(_osa_begin))

_osa_link = sh $(_osa_share)/rules/opensnes-link.sh $(LD) $(LIBDIR) $@ $(_osa_draft)-link \
    '$(_osa_bank_setting)' $(_osa_write_order)
_osa_after_text = $(call _osa_keep,$(call _osa_command_of,$@),$(filter %.asm,$<))
_osa_after_link = $(call _osa_keep_written,$(_osa_link_command),$(LINK_OBJS) $(LD),\
    --wrote $(call _osa_quote,$(basename $@).sym))

# Rules of our own.

# An SDK that does not derive ROM_BANK_KB ignores ROM_BANKS.
_osa_bank_setting = $(if $(ROM_BANK_KB),ROM_BANKS)
_osa_banks = $(or $($(_osa_bank_setting)),8)

# On HiROM, only banks $C0 and up show the lower half of each 64 KB, where the assets are placed.
$(_osa_assets): $(_osa_gathered)
	$(_osa_q)$(call _osa_check_room,$(_osa_banks),$(USE_HIROM),$(_osa_bank_setting))
	@printf '%s\n' $(if $(filter 1,$(USE_HIROM)),'.BASE $$C0') '.include "$<"' \
	    >$(call _osa_whole,$(@:.o=.asm))
	$(call wrap_asm,$(@:.o=.asm),$@)

# The SDK needs its own last object to stay last.
LINK_OBJS := $(patsubst data_init_end.o,$(_osa_assets) data_init_end.o,$(LINK_OBJS))
linkfile: $(_osa_assets)

# Compressed assets lie outside bank 0, where the decoder of some versions cannot read.
_osa_lzss := $(_osa_state)/sdk-lzss.o
ifneq ($(filter lzss,$(_osa_for_assets)),)
LINK_OBJS := $(patsubst $(LIBDIR)/lzss-asm.o,$(_osa_lzss),$(LINK_OBJS))
linkfile: $(filter $(_osa_lzss),$(LINK_OBJS))
$(_osa_lzss): $(LIBDIR)/lzss-asm.o
	@$(_osa_begin)
	$(_osa_q)$(_osa_tool) modules far-lzss $< $(_osa_draft).out
	@$(call _osa_keep,$(call _osa_command_of,$@),$<)
endif

# The title, without the quotes that the SDK's manual shows, escaped for WLA-DX and then for sed.
# WLA-DX has no way to write a `{` there.
project_hdr.asm: $(HDR_TEMPLATE)
	@$(_osa_begin)
	@name=$$(printf '%s\n' $(call _osa_quote,$(ROM_NAME)) | LC_ALL=C sed 's/^"\(.*\)" *$$/\1/') && \
	title=$$(printf '%-21.21s\n' "$$name" | \
	    LC_ALL=C sed -e 's/[^ -z|}~]/?/g' -e 's/["\\]/\\&/g' -e 's/[\\/&]/\\&/g') && \
	sed "s/__ROM_NAME__/$$title/" $< >$(_osa_draft).out
	@$(_osa_after_text)

# Newer SDKs make everything depend on this stamp of their own variables.
.opensnes_config:
	@$(_osa_begin) && : >$(_osa_draft).out && $(_osa_after_text)

# One run writes both. On HiROM it then edits the assembly, which would stay newer than the header.
ifneq ($(SOUNDBANK_OBJ),)
$(SOUNDBANK_OUT).h: $(SOUNDBANK_OUT).asm
	@touch -c $@
$(SOUNDBANK_OBJ): $(SOUNDBANK_OUT).h
endif

# Which variables reach which file. Whatever has no receipt that still holds is made again.

_osa_objects := $(filter-out $(LIBDIR)/%,$(LINK_OBJS))
_osa_texts := project_config.inc project_hdr.asm project_sa1_boot.asm linkfile \
    $(if $(_CONFIG_TEXT),.opensnes_config)

_osa_asm_command := $(ASFLAGS) $(MEMMAP_DEP) $(LIBDIR) $(call _osa_lines_on,ASFLAGS)
_osa_c_command := $(_osa_asm_command) $(ALL_CFLAGS) $(CC65816_G) $(call _osa_lines_on,CFLAGS)
_osa_sound_command := $(_osa_asm_command) $(SOUNDBANK_SRC) $(SOUNDBANK_BANK)
_osa_link_command := $(LINK_OBJS) $(foreach name,BANK0_FAIL_THRESHOLD RAM_FAIL_THRESHOLD \
    SKIP_BANK0_CHECK SKIP_RAM_CHECK SKIP_BANKREAD_CHECK SKIP_NMI_RACE_CHECK,[$($(name))])
_osa_command_for.linkfile := $(LINK_OBJS)
_osa_command_for.project_config.inc := $(CARTRIDGETYPE) $(ROMSIZE) $(SRAMSIZE)
_osa_command_for.project_hdr.asm := [$(ROM_NAME)] $(HDR_TEMPLATE) $(call _osa_lines_on,ROM_NAME)
_osa_command_for.project_sa1_boot.asm := $(SA1_BOOT_SRC)
_osa_command_for..opensnes_config := $(subst [$(LIB_MODULES)],,$(_CONFIG_TEXT))
_osa_command_of = $(or $(_osa_command_for.$1),\
    $(if $(filter $(C_OBJS) $(C_OBJS:./%=%),$1),$(_osa_c_command)),\
    $(if $(filter $(SOUNDBANK_OBJ),$1),$(_osa_sound_command)),$(_osa_asm_command))

$(eval $(call _osa_receipts,$(call _osa_step,$(TARGET),$(_osa_link_command)) \
    $(foreach file,$(_osa_objects) $(_osa_texts),\
        $(call _osa_step,$(file),$(call _osa_command_of,$(file))))))
$(call _osa_stale,$(_osa_objects) $(_osa_texts) $(TARGET)): _osa_always
$(if $(call _osa_stale,$(SOUNDBANK_OBJ)),$(SOUNDBANK_OUT).asm): _osa_always
$(_osa_objects) $(_osa_texts): | _osa_converted
