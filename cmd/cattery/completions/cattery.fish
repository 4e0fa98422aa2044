function __cattery_complete
    set -l typed (commandline -opc)
    set -l word (commandline -ct)
    cattery __complete -- $typed[2..] "$word" 2>/dev/null
end
complete -c cattery -a '(__cattery_complete)'
