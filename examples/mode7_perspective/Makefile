TARGET      := mode7_perspective.sfc
ROM_NAME    := MODE 7 PERSPECTIVE
ASSET_OUT   := build
LIB_MODULES := console dma background sprite input mode7
TOOLCHAIN   ?= $(if $(OPENSNES),opensnes,ca65)
include ../../opensnes.mk
