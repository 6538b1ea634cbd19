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

# $(call _osa_say,TEXT): a recipe line that reports a step.
_osa_say = @$(if $(_osa_silent),:,printf '%s\n' $(call _osa_quote,$1))

# $(eval $(call _osa_remember,NAME,VARIABLE)): $(_osa_state)/NAME.value is a file that is out of
# date only when the variable's text differs from the last build's. Depend on it.
define _osa_remember
ifneq ($$(shell cat $(_osa_state)/$1.value 2>/dev/null),$$(strip [$$($2)]))
$(_osa_state)/$1.value: _osa_always
endif
$(_osa_state)/$1.value: | _osa_converted
	@printf '%s\n' $$(call _osa_quote,$$(strip [$$($2)])) >$$@
endef

.PHONY: _osa_always

define _osa_newline


endef
