# `make` builds main.s with ca65, or main.c if OPENSNES names the SDK. `make help` lists the rest.
TARGET      := game.sfc
ROM_NAME    := MY GAME
LIB_MODULES := console dma sprite input
TOOLCHAIN   ?= $(if $(OPENSNES),opensnes,ca65)
