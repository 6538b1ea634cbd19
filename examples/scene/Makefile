TARGET      := scene.sfc
ROM_NAME    := SCENE
ASSET_OUT   := build
LIB_MODULES := console dma background sprite input
TOOLCHAIN   ?= $(if $(OPENSNES),opensnes,ca65)
include ../../opensnes.mk
