# Edits to the SDK's make/common.mk, for rules/opensnes.mk. One that matches nothing does no harm.

# Rules that are replaced. The first two would run on every build; the third hands ROM_NAME to the
# shell and to sed as code.
s/^all:/_osa_sdk_all:/
s/^\.opensnes_config:/_osa_sdk_config:/
s/^project_hdr\.asm:/_osa_sdk_header:/
s/\$\(ROM_NAME\)//g

# Modules named on the command line need theirs too.
s/^LIB_MODULES *[:+]=/override &/

# Files get their names once they are whole; an object, once its inputs are listed too.
/^(project_config\.inc|project_sa1_boot\.asm|crt0\.o|linkfile):/,/^$/{
    s/\$@/$(_osa_draft)/
    s/^$/	@mv -f $(_osa_draft) $@/
}
s/^(	@\$\(CC\) .* -o )(\$\*\.c\.asm)$/\1$(call _osa_compiled,\2)/
/^define wrap_asm$/,/^endef$/{
    s/> (\$\(basename \$\(2\)\)\.wrap\.asm)$/> $(call _osa_whole,\1)/
    s/^(	@\$\(AS\) .* -o )\$\(2\) (.*)/	@$(call _osa_list_inputs,$(2),\2)<br> \1$(_osa_draft) \2 \&\& mv -f $(_osa_draft) $(2)/
}

# The link explains a failure, and records that the whole recipe ran.
s/\$\(LD\) -S linkfile \$@$/$(_osa_link)/
/^\$\(TARGET\):/,/^$/s/^$/	@touch $(_osa_finished)/

# V=1 shows the compiler, the assembler and the linker.
s/	@\$\((CC|AS|LD|SMCONV|_osa_link)\)/	$(_osa_q)$(\1)/
