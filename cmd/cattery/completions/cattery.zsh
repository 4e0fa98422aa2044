_cattery() {
	local -a found
	found=(${(f)"$(cattery __complete -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	if (( $#found )); then
		compadd -S '' -- ${(M)found:#*:}
		compadd -- ${found:#*:}
	else
		_files
	fi
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _cattery cattery
