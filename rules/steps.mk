# Rebuilds objects and ROMs exactly, whoever wrote their recipes. Each output gets one more
# prerequisite, which is removed when the output is stale: see src/state/step.h.

# $(call _osa_key,OUTPUT): one flat name for it in the folder of the steps.
_osa_key = $(_osa_steps)/$(subst /,+,$(patsubst $(_osa_steps)/%,%,$(1:./%=%)))

# $(eval $(call _osa_step,OUTPUT,PREREQUISITES,DESCRIPTION)). All three come unexpanded. A recipe
# expands the description, so it sees flags that are set below the include line or for one target.
define _osa_step
_osa_keys += $$(call _osa_key,$1)
$1: $$(call _osa_key,$1).fresh
$$(call _osa_key,$1).fresh: $2 _osa_always | _osa_converted _osa_turn ; $$(call _osa_check,$3)
endef
_osa_keys :=
.PHONY: _osa_always _osa_turn _osa_rom

# A fresh step's recipe is a lone +, which runs nothing and leaves -n and -q to look at the file.
_osa_check = $(if $(and $(findstring <$1>,$(_osa_scanned_steps)),$(if $(_osa_newer),,fresh)),+,$(if \
    $(_osa_explaining),$(info _osa_why $(shell $(call _osa_step_tool,why,$1) \
    $(call _osa_quote,$(_osa_newer)))))@$(call _osa_step_tool,begin,$1))
_osa_newer = $(filter-out _osa_always,$?)
_osa_step_tool = $(_osa_tool) step $1 $(call _osa_quote,$(basename $@)) $(call _osa_quote,$2)

# $(eval $(_osa_steps_read)), after the last step, gives each one the inputs that it last had.
_osa_scan_steps = _osa_scanned_steps := $$(shell $$(_osa_tool) step scan \
    $$(call _osa_each_quoted,$$(_osa_keys)))
_osa_steps_read = $(eval $(_osa_scan_steps))$(subst |,$(_osa_newline),$(subst *, ,$(firstword \
    $(_osa_scanned_steps))))
