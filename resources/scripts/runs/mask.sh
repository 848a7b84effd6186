# shellcheck shell=sh disable=SC2016
# requires: jobs/output
# Like `masked`, but a progress bar does not wait for the end of its line. Only what may be a secret's start is held back.
masked_at_once() {
    { [ -d secrets ] && command -v perl >/dev/null; } || { masked; return; }
    perl -e '$| = 1; open SECRETS, "secrets/lines"; chomp(@secrets = sort { length $b <=> length $a } <SECRETS>);
        while (sysread STDIN, $text, 65536, length $text) {
            $text =~ s/\Q$_/***/g for @secrets;
            $held = 0;
            for $secret (@secrets) {
                for ($size = length($secret) - 1; $size > $held; $size--) {
                    $held = $size if $size <= length $text && substr($text, -$size) eq substr($secret, 0, $size);
                }
            }
            print substr($text, 0, length($text) - $held, "") or exit 1;
        }
        print $text'
}
