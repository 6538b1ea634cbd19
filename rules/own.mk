# For a ca65 game with its own rules, link and start-up code, which takes only assets and routines.

ASSET_SEGMENT_SIZE ?= 32768
_osa_assets := $(_osa_steps)/assets.o
_osa_layout = $(call _osa_settings,ASSET_SEGMENTS ASSET_SEGMENT_SIZE ASSET_RAM_SEGMENTS)
_osa_can_build = $(if $(strip $(ASSET_SEGMENTS)),,$(error Set ASSET_SEGMENTS to the segments of \
    your linker configuration that may hold assets, one for each bank))
include $(_osa_share)/rules/ca65/assets.mk

ASSET_OBJECT   := $(_osa_assets)
ASSET_INCLUDES := $(_osa_includes)

.PHONY: clean-assets
clean-assets: _osa_clean
_osa_rom: $(_osa_assets)
$(eval $(_osa_steps_read))
