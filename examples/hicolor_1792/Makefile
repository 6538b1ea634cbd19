TARGET      := hicolor_1792.sfc
ROM_NAME    := HICOLOR 1792
ASSET_OUT   := build
LIB_MODULES := console dma background
TOOLCHAIN   ?= $(if $(OPENSNES),opensnes,ca65)
ASMSRC      := $(if $(filter ca65,$(TOOLCHAIN)),main.s,stream.asm)
include ../../opensnes.mk
