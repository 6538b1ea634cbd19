# Which modules of the OpenSNES library are linked, and why. Read before the SDK's rules, which add
# those that USE_SRAM and the like stand for, and those that modules need.

_osa_modules := $(sort $(patsubst %-asm,%,$(basename $(notdir \
    $(wildcard $(OPENSNES)/lib/build/*/*.o)))))
_osa_for_assets := $(filter $(_osa_modules),\
    $(foreach pair,$(_osa_asset_modules),$(firstword $(subst :, ,$(pair)))))

_osa_default := $(and $(filter undefined,$(origin LIB_MODULES)),$(filter 1,$(USE_LIB)),console)
_osa_listed := $(LIB_MODULES)
ifneq ($(strip $(_osa_listed) $(_osa_for_assets)),)
USE_LIB ?= 1
# On the command line, the variable ignores the SDK's additions. Make 3.81 cannot change that.
$(if $(filter undefine,$(.FEATURES)),$(eval override undefine LIB_MODULES))
$(eval $(if $(filter command,$(origin LIB_MODULES)),override) \
    LIB_MODULES := $$(filter $$(_osa_modules),$$(_osa_default) $$(_osa_listed) $$(_osa_for_assets)))
endif

# If the library is not built, the SDK says so.
_osa_unknown := $(if $(_osa_modules),$(filter-out $(_osa_modules),$(_osa_listed)))
$(if $(and $(_osa_unknown),$(_osa_builds)),$(error $(shell $(_osa_tool) sdk module \
    $(call _osa_quote,$(firstword $(_osa_unknown))) $(_osa_modules) 2>&1)))

# $(call _osa_reasons,MODULE), each as one word.
_osa_reasons = $(if $(filter $1,$(_osa_listed)),LIB_MODULES) \
    $(if $(filter $1,$(_osa_default)),the~default) \
    $(foreach pair,sram:USE_SRAM snesmod:USE_SNESMOD superfx:USE_SUPERFX dsp1:USE_DSP1,\
        $(foreach name,$(patsubst $1:%,%,$(filter $1:%,$(pair))),$(if $(filter 1,$($(name))),$(name)))) \
    $(patsubst $1:%,asset~%,$(filter $1:%,$(_osa_asset_modules))) \
    $(foreach user,$(LIB_MODULES),$(if $(filter $1,$(_DEP_$(user))),needed~by~$(user)))

.PHONY: modules
modules:
	@$(if $(filter 1,$(USE_LIB)),,echo 'No module is linked: set LIB_MODULES.'; exit;) printf '%-24s  %s\n' \
	    $(foreach module,$(LIB_MODULES),$(module) '$(strip $(call _osa_reasons,$(module)))') | \
	    sed 's/\([^ ]\) \([^ ]\)/\1, \2/g; s/  / /; y/~/ /'
