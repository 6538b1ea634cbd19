# opensnes-assets: a game's Makefile sets its variables, then includes this file.
# `make help` lists the goals and the variables.

# The file that a Make has just begun to read is the last in its list.
_osa_here := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
_osa_own_goal := $(.DEFAULT_GOAL)
_osa_own_prefix := $(.RECIPEPREFIX)
.RECIPEPREFIX :=
# A checkout has the rules beside this file; an installed tree has them in share/.
_osa_checkout := $(if $(wildcard $(_osa_here)/rules/assets.mk),$(_osa_here))
_osa_share := $(or $(_osa_checkout),$(_osa_here)/../share/opensnes-assets)
_osa_tool := $(or $(OPENSNES_ASSETS_TOOL),$(_osa_here)/$(if $(_osa_checkout),build,../bin)/opensnes-assets)

TARGET     ?= $(or $(ROMNAME),game).sfc
ASSET_DIRS ?= res
TOOLCHAIN  ?= $(if $(OPENSNES),opensnes,$(if $(PVSNESLIB_HOME),pvsneslib,ca65))

ifeq ($(wildcard $(_osa_share)/rules/assets.mk),)
$(error opensnes.mk cannot find its rules/. Include it where it lies, by a path without spaces)
endif
ifneq ($(words $(TOOLCHAIN) $(filter opensnes pvsneslib ca65 own,$(TOOLCHAIN))),2)
$(error TOOLCHAIN is "$(TOOLCHAIN)"; it can be opensnes, pvsneslib, ca65 or own)
endif
_osa_has_rom := $(filter-out own,$(TOOLCHAIN))
ifeq ($(_osa_has_rom),)
else ifneq ($(words $(TARGET)),1)
$(error TARGET is "$(TARGET)"; Make needs one name without spaces, such as game.sfc)
else ifneq ($(TARGET),$(strip $(TARGET)))
override TARGET := $(strip $(TARGET))
endif
# The link would overwrite it, and `clean` remove it. A ROM under any name is whole banks.
_osa_odd_target := $(if $(_osa_has_rom),$(wildcard $(filter-out %.sfc %.smc,$(TARGET))))
ifneq ($(if $(_osa_odd_target),$(shell expr $$(wc -c <'$(subst ','\'',$(TARGET))') % 32768),0),0)
$(error TARGET is "$(TARGET)", which is there already and is no ROM; choose a name such as game.sfc)
endif

include $(_osa_share)/rules/common.mk
include $(_osa_share)/rules/assets.mk
include $(_osa_share)/rules/goals.mk
# These goals need no SDK and no assembler.
ifneq ($(filter-out assets why help report watch,$(or $(and $(_osa_has_rom),$(MAKECMDGOALS)),all)),)
include $(_osa_share)/rules/steps.mk $(_osa_share)/rules/$(strip $(TOOLCHAIN)).mk
else
$(eval $(_osa_rom_by_another_make))
endif

# Make checks its own files once it has read them all, before any goal.
$(foreach name,$(_osa_early),$(eval _osa_first_$(name) := $$(value $(name))))
_osa_differs = $(subst <$1>,,<$2>)
.PHONY: _osa_set_in_time
$(_osa_share)/rules/common.mk: | $(if $(_osa_builds),_osa_set_in_time)
_osa_set_in_time:
	$(foreach name,$(_osa_early),$(if $(call _osa_differs,$(_osa_first_$(name)),$(value $(name))),$(error \
	    $(name) is set below the include line, where it comes too late. Move it above)))

# These spare Make a search for a way to remake our files, and a Makefile that has no source.
$(if $(wildcard Makefile.*),,Makefil%):
$(filter $(_osa_here)/opensnes.mk opensnes.mk $(_osa_share:./%=%)/rules/%,$(MAKEFILE_LIST)): ;

.DEFAULT_GOAL := $(or $(_osa_own_goal),$(_osa_default_goal),$(if $(_osa_has_rom),all))
.RECIPEPREFIX := $(_osa_own_prefix)
