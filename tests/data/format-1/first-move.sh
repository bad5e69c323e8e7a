games=0
while read -r line; do case $line in
  *'"hello"'*) echo '{"protocol":1}' ;;
  *'"start"'*) games=$((games + 1)); [ $games = 3 ] && [ -e pause ] && sleep 600 ;;
  *'"turn":'*) turn=${line#*'"turn":'}; echo "{\"turn\":${turn%%,*},\"move\":0}" ;;
esac; done
