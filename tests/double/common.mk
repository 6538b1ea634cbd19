# A TEST DOUBLE of the OpenSNES SDK's make/common.mk. It has the SDK's variables, targets and the
# lines that rules/opensnes.sed edits, its own asset rule, and as few prerequisites. It builds no ROM.
CC := $(OPENSNES)/bin/cc65816
AS := $(OPENSNES)/bin/wla-65816
LD := $(OPENSNES)/bin/wlalink
TEMPLATES := $(OPENSNES)/templates
LIBDIR := $(OPENSNES)/lib/build/lorom
HDR_TEMPLATE := $(TEMPLATES)/hdr.asm
MEMMAP_INC := memmap.inc
MEMMAP_DEP := $(TEMPLATES)/$(MEMMAP_INC)

CSRC ?= main.c
SA1_BOOT_SRC := $(MEMMAP_DEP)
ROM_BANKS ?= 8
ROM_BANK_KB := 32
ASSET_TOML ?= $(wildcard res/*.toml)
LOCAL_HEADERS := $(wildcard *.h res/*.inc)
LIB_MODULES ?= console
ifeq ($(USE_SRAM),1)
LIB_MODULES += sram
endif
_DEP_sprite := dma
LIB_MODULES := $(sort $(LIB_MODULES) $(foreach name,$(LIB_MODULES),$(_DEP_$(name))))

ASFLAGS := $(if $(filter 1,$(USE_HIROM)),-D HIROM)
CARTRIDGETYPE := $(if $(filter 1,$(USE_SRAM)),2,0)
ALL_CFLAGS := -I$(OPENSNES)/lib/include -I. $(CFLAGS)
C_OBJS := $(CSRC:=.o)
ASM_OBJS := $(ASMSRC:.asm=.o)
LINK_OBJS := crt0.o $(ASM_OBJS) $(C_OBJS) \
    $(if $(filter 1,$(USE_LIB)),$(LIB_MODULES:%=$(LIBDIR)/%-asm.o)) data_init_end.o
_CONFIG_TEXT := [$(ROM_NAME)] [$(ASFLAGS)] [$(LIB_MODULES)]

.PHONY: all clean FORCE
all: $(TARGET)
	@echo Built

.opensnes_config: FORCE
	@echo '$(_CONFIG_TEXT)' > $@

$(ASSET_TOML:=.done):
	@echo "the SDK's own asset rule ran" && false

%.brr: %.wav
	@echo "the SDK's own sample rule ran" >$@

define wrap_asm
	@{ echo '.include "$(MEMMAP_INC)"'; cat $(1); } > $(basename $(2)).wrap.asm
	@$(AS) $(ASFLAGS) -I $(TEMPLATES) -o $(2) $(basename $(2)).wrap.asm
endef

%.c.o: %.c $(LOCAL_HEADERS) .opensnes_config | $(ASSET_TOML:=.done)
	@echo "[CC] $<"
	@$(CC) $(ALL_CFLAGS) $< -o $*.c.asm
	$(call wrap_asm,$*.c.asm,$@)

$(ASM_OBJS): %.o: %.asm
	@echo "[AS] $<"
	$(call wrap_asm,$<,$@)

project_config.inc:
	@echo 'type $(CARTRIDGETYPE)' > $@

project_hdr.asm: $(HDR_TEMPLATE)
	@sed "s/__ROM_NAME__/$(ROM_NAME)/" $< > $@

project_sa1_boot.asm: $(MEMMAP_DEP)
	@echo > $@

crt0.o: project_hdr.asm project_config.inc project_sa1_boot.asm
	@$(AS) $(ASFLAGS) -o $@ $<

data_init_end.o: $(MEMMAP_DEP)
	$(call wrap_asm,$<,$@)

linkfile: $(LINK_OBJS)
	@printf '%s\n' '[objects]' $(LINK_OBJS) > $@

$(TARGET): linkfile
	@echo "[LD] $@"
	@$(LD) -S linkfile $@

clean:
	@rm -f $(filter-out $(LIBDIR)/%,$(LINK_OBJS)) $(CSRC:=.asm) *.wrap.asm project_* linkfile \
	    *.sym $(TARGET) .opensnes_config
