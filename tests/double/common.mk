# A TEST DOUBLE of the OpenSNES SDK's make/common.mk. It has the SDK's variables and targets, its
# own asset rule, and as few prerequisites. It builds no ROM. `reword` gives it other recipes.
CC := $(OPENSNES)/bin/cc65816
AS := $(OPENSNES)/bin/wla-65816
LD := $(OPENSNES)/bin/wlalink
TEMPLATES := $(OPENSNES)/templates
LIBDIR := $(OPENSNES)/lib/build/lorom
HDR_TEMPLATE := $(TEMPLATES)/hdr.asm

CSRC ?= main.c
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
ASM_OBJS := $(ASMSRC:.asm=.o)
LINK_OBJS := crt0.o $(ASM_OBJS) $(CSRC:=.o) \
    $(if $(filter 1,$(USE_LIB)),$(LIB_MODULES:%=$(LIBDIR)/%-asm.o)) data_init_end.o

.PHONY: all clean
all: $(TARGET)
	@echo Built

$(ASSET_TOML:=.done):
	@echo "the SDK's own asset rule ran" && false

%.brr: %.wav
	@echo "the SDK's own sample rule ran" >$@

define wrap_asm
	@{ echo '.include "memmap.inc"'; cat $(1); } > $(basename $(2)).wrap.asm
	@$(AS) $(ASFLAGS) -I $(TEMPLATES) -o $(2) $(basename $(2)).wrap.asm
endef

%.c.o: %.c $(LOCAL_HEADERS) | $(ASSET_TOML:=.done)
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

crt0.o: project_hdr.asm project_config.inc
	@echo "[AS] crt0"
	@$(AS) $(ASFLAGS) -o $@ $<

data_init_end.o: $(TEMPLATES)/memmap.inc
	$(call wrap_asm,$<,$@)

linkfile: $(LINK_OBJS)
	@printf '%s\n' '[objects]' $(LINK_OBJS) > $@

$(TARGET): linkfile
	@echo "[LD] $@"
	@$(LD) -S linkfile $@

clean:
	@rm -f $(filter-out $(LIBDIR)/%,$(LINK_OBJS)) $(CSRC:=.asm) *.wrap.asm project_* linkfile \
	    *.sym $(TARGET)
