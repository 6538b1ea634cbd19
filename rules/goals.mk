# The goals that tell and show.

# A game may have a `run` or a `help` of its own, and an explicit rule wins over a pattern rule
# without a warning. This one applies only to the names whose prerequisite is below.
.PHONY: $(addprefix _osa_goal_,why report run watch help)
%: _osa_goal_% ;

# A dry run explains the objects and the ROM, if there is a toolchain.
_osa_goal_why:
	$(_osa_q)$(_osa_tool) why $(_osa_project_options)
	@$(_osa_make) -n _osa_explaining=1 _osa_rom 2>/dev/null | \
	    sed -n 's/^_osa_why //p'

# Some assets read others' outputs. One that is refused must not keep the report from showing why.
_osa_goal_report:
	$(_osa_inner)$(_osa_make) -k assets || :
	$(_osa_q)$(_osa_tool) report $(_osa_project_options) $(call _osa_option,rom,$(TARGET))

_osa_goal_run: all
	$(_osa_q)$(or $(EMULATOR),$(error Set EMULATOR to the command that plays a ROM: \
	    make run EMULATOR=mesen)) $(call _osa_quote,$(TARGET))

_osa_goal_watch:
	$(_osa_inner)exec $(_osa_tool) watch $(_osa_project_options) \
	    $(call _osa_quote,$(_osa_make) $(filter-out watch,$(MAKECMDGOALS)))

_osa_goal_help:
	@cat $(_osa_share)/rules/help.txt

# For when the toolchain is not read, since a game's own `report` or `watch` may need the ROM.
_osa_rom_goal = $(patsubst ./%,%,$(dir $(TARGET)))_osa_goal_$(notdir $(TARGET))
define _osa_rom_by_another_make
.PHONY: all $$(_osa_rom_goal)
all: $$(TARGET)
$$(_osa_rom_goal): _osa_converted ; $$(_osa_inner)$$(_osa_make) $$(call _osa_quote,$$(TARGET))
endef
