while read -r line; do case $line in
  *'"hello"'*) echo '{"protocol":1}' ;;
  *'"turn":'*) exit 1 ;;
esac; done
