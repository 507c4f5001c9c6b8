#!/bin/sh
# Runs nimlab teach, with its files in this folder. The log goes to a file, so that the window
# keeps showing what a teacher needs. After a failure it stays open, so that the cause can be read.
cd "$(dirname "$0")" || exit
umask 077
./nimlab teach "$@" >>nimlab.log && exit
echo "nimlab has stopped. If it is running in another window, press Enter in that one."
read -r _
exit 1
