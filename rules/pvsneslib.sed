# Edits to PVSnesLib's devkitsnes/snes_rules, for rules/pvsneslib.mk. <br> and a space start a new
# line.

# CFLAGS on the command line must not lose the SDK's headers.
s/^CFLAGS \+=(.*)/&<br> _osa_includes :=\1/
s/\$\(CC\) \$\(CFLAGS\)/& $(_osa_includes)/

# Assembly that an earlier build made is not a second source.
s/(SFILES := \$\(SFILES\)) (\$\(wildcard .*\))$/\1 $(filter-out $(SFILES) $(CFILES:.c=.asm) $(_osa_foreign),\2)/

# The assets join the link.
s/^export OFILES.*/& $(_osa_assets)/
s/^	@echo \[objects\] >/	@printf '%s\\n' $(_osa_write_order) '[objects]' >/
/^%\.sfc: /,/Build finished/s/\$\(ROMNAME\)\.sym/$*.sym/

# Each step first lists what it reads, and ends with a receipt.
/^%\.ps: %\.c$/,/^$/s/^$/	@$(_osa_after_compiler)/
/^%\.obj: %\.asm$/,/^$/s/^$/	@$(_osa_after_assembly)/
s/^	@echo Build finished.*/	@$(_osa_after_link)<br> &/
s/^%\.ps: %\.c$/&<br> 	@$(_osa_begin) \&\& $(call _osa_list_c,$(_osa_preprocess))/
s/^%\.obj: %\.asm$/&<br> 	@$(_osa_begin)<br> 	@$(_osa_before_assembly)/
s/^%\.sfc: .*/&<br> 	@$(_osa_begin)/
