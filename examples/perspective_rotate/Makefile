TARGET      := perspective_rotate.sfc
ROM_NAME    := PERSPECTIVE ROTATE
ASSET_OUT   := build
LIB_MODULES := console dma background input mode7 hdma
TOOLCHAIN   ?= $(if $(OPENSNES),opensnes,ca65)
include ../../opensnes.mk
