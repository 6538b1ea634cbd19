# Edits to PVSnesLib's devkitsnes/snes_rules, for rules/pvsneslib.mk.

# CFLAGS on the command line must not lose the SDK's headers.
s/^CFLAGS \+=/override &/

# Each step first lists what it reads. A C file's assembly has no list of its own.
s/^%\.ps: %\.c$/&<br> 	@$(call _osa_list_c,$(_osa_preprocess))/
s/^%\.obj: %\.asm$/&<br> 	@$(if $(filter $<,$(SFILES)),$(call _osa_list_asm,-d -s -x,$<))/

# Assembly that an earlier build made is not a second source.
s/(SFILES := \$\(SFILES\)) (\$\(wildcard .*\))$/\1 $(filter-out $(SFILES) $(CFILES:.c=.asm),\2)/

# The assets join the link, whose last line records that the whole recipe ran.
s/^export OFILES.*/& $(_osa_assets)/
/^%\.sfc: /,/Build finished/s/\$\(ROMNAME\)\.sym/$*.sym/
s/^	@echo \[objects\] >/	@printf '%s\\n' $(_osa_write_order) '[objects]' >/
s/^%\.sfc: .*/& $(_osa_state)\/sdk-link.value/
s/^	@echo Build finished.*/	@touch $(_osa_finished)<br> &/
