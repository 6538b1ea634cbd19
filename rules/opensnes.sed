# Edits to the SDK's make/common.mk, for rules/opensnes.mk. <br> and a space start a new line.

# Rules that are replaced. The first two would run on every build; the third hands ROM_NAME to the
# shell and to sed as code; with two targets, the sound bank's would run twice at once under -j.
s/^all:/_osa_sdk_all:/
s/^\.opensnes_config:/_osa_sdk_config:/
s/^project_hdr\.asm:/_osa_sdk_header:/
s/\$\(ROM_NAME\)//g
s/^\$\(SOUNDBANK_OUT\)\.h:/_osa_sdk_sound_header:/
s/^(\$\(SOUNDBANK_OUT\)\.asm) \$\(SOUNDBANK_OUT\)\.h:/\1:/

# Modules named on the command line need theirs too.
s/^LIB_MODULES *[:+]=/override &/

# Each step writes under another name, and ends by putting that file in place with a receipt.
/^(project_config\.inc|project_sa1_boot\.asm|linkfile):/,/^$/{
    s/\$@/$(_osa_draft).out/
    s/^$/	@$(_osa_after_text)/
}
s/^(project_config\.inc|project_sa1_boot\.asm|linkfile|%\.c\.o|\$\(TARGET\)):.*/&<br> 	@$(_osa_begin)/
s/^(	@\$\(CC\) .* -o )(\$\*\.c\.asm)$/\1$(call _osa_compiled,\2)/
s/^(define wrap_asm|crt0\.o:.*)$/&<br> 	@$(_osa_begin_assembly)/
s/> (\$\(basename \$\(2\)\)\.wrap\.asm)$/> $(call _osa_whole,\1)/
s/^(	@\$\(AS\) .* -o )(\$\(2\)|\$@) (.*)/	@$(call _osa_before_assembly,\3)<br> \1$(_osa_draft).out \3<br> 	@$(_osa_after_assembly)/

# The link explains a failure, and gets its receipt once the SDK's checks have passed.
s/\$\(LD\) -S linkfile \$@$/$(_osa_link)/
/^\$\(TARGET\):/,/^$/s/^$/	@$(_osa_after_link)/

# V=1 shows the compiler, the assembler and the linker.
s/	@\$\((CC|AS|LD|SMCONV|_osa_link)\)/	$(_osa_q)$(\1)/
