# A registry that answers for the image 429/x with status 429, and for 403/x with 403. It has no images.
use strict;
use warnings;
use IO::Socket::INET;

my %reasons = (200 => 'OK', 400 => 'Bad Request', 403 => 'Forbidden', 429 => 'Too Many Requests');
my $server = IO::Socket::INET->new(LocalAddr => "127.0.0.1:$ARGV[0]", Listen => 20, ReuseAddr => 1) or die $!;
$SIG{PIPE} = 'IGNORE';
while (my $client = $server->accept) {
    sysread $client, my $request, 9000;
    # Only a 400 to its TLS hello makes the containerd store try plain HTTP.
    my $status = $request =~ m{^\w+ /v2/(403|429)/} ? $1 : $request =~ m{^GET /v2/ } ? 200 : 400;
    print $client "HTTP/1.1 $status $reasons{$status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
}
