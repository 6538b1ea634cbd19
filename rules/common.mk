# What the other files in rules/ share. Private names start with _osa_.

_osa_state := .opensnes-assets
# Recipes start with this, so that V=1 shows them.
_osa_q := $(if $(filter 1,$(V)),,@)

# $(call _osa_quote,TEXT): one word for the shell, whatever is in it.
_osa_quote = '$(subst ','\'',$1)'

# The one-letter options. Make 4 starts MAKEFLAGS with them, or with a space if there are none;
# Make 3.81 puts its long options first.
_osa_letters := $(if $(filter 3.%,$(MAKE_VERSION)),$(firstword $(filter-out --%,$(MAKEFLAGS))),$(if \
    $(filter x-%,x$(MAKEFLAGS)),,$(patsubst x%,%,$(firstword x$(MAKEFLAGS)))))
_osa_silent := $(findstring s,$(_osa_letters))

_osa_make = $(MAKE) --no-print-directory -f $(call _osa_quote,$(firstword $(MAKEFILE_LIST)))
# The + lets the inner Make share -j, but would also start it under -n and -q.
_osa_inner = $(if $(findstring n,$(_osa_letters))$(findstring q,$(_osa_letters)),,+)$(_osa_q)

# $(call _osa_say,TEXT): a recipe line that reports a step.
_osa_say = @$(if $(_osa_silent),:,printf '%s\n' $(call _osa_quote,$1))

# $(eval $(call _osa_receipts,STEPS)) gives each step's output the inputs that it last had, and lists
# in _osa_up_to_date those whose receipt still holds. A step is $(call _osa_step,OUTPUT,COMMAND).
_osa_step = $(call _osa_quote,$(patsubst ./%,%,$1)) $(call _osa_quote,$2)
_osa_receipts = $(subst %,$(_osa_newline),$(shell $(_osa_tool) receipts rules $1))
_osa_up_to_date :=

.PHONY: _osa_always

define _osa_newline


endef
