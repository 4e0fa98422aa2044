_cattery() {
	# Bash splits words at colons, so take them from the line itself.
	local line=${COMP_LINE:0:COMP_POINT} words option
	read -ra words <<<"$line"
	[[ $line == *' ' ]] && words+=('')
	local word=${words[${#words[@]}-1]} stem=
	[[ $word == *:* && $COMP_WORDBREAKS == *:* ]] && stem=${word%:*}:
	COMPREPLY=()
	while IFS= read -r option; do
		[[ $option == *: ]] || option+=' '
		COMPREPLY+=("${option:${#stem}}")
	done < <(cattery __complete -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -o nospace -F _cattery cattery
