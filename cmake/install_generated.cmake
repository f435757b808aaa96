# Installs what the program at ${grader} prints about itself.
function(install_printed file)
  set(path $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/${file})
  get_filename_component(folder ${path} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  execute_process(COMMAND ${grader} ${ARGN} OUTPUT_FILE ${path} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

install_printed(man/man1/grader.1 manual)
install_printed(bash-completion/completions/grader completion bash)
install_printed(zsh/vendor-completions/_grader completion zsh)
install_printed(fish/vendor_completions.d/grader.fish completion fish)
