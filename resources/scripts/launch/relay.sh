# shellcheck shell=sh disable=SC2016
# Runs inside a container, and carries any number of connections to its port $1 over standard input and output. One
# process serves them all, since sshd allows few sessions. core/launch/PortRelay.h describes the frames.
if python3 -I -S -c 'import select, socket, struct' 2>/dev/null </dev/null; then
    exec python3 -I -S -c '"rockyard-relay"
import os, select, socket, struct, sys
links, held = {}, b""
def say(kind, number, data=b""):
    sys.stdout.buffer.write(struct.pack(">cII", kind, number, len(data)) + data)
    sys.stdout.buffer.flush()
def drop(number):
    links.pop(number)["socket"].close()
def take(kind, number, data):
    if kind == b"O":
        try:
            opened = socket.create_connection(("localhost", int(sys.argv[1])), 10)
        except OSError:
            return say(b"R", number)
        opened.setblocking(False)
        opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        links[number] = dict(socket=opened, queue=[], credit=16, open=True)
    elif number not in links:
        pass
    elif kind == b"A":
        links[number]["credit"] += 1
    elif kind == b"C":
        drop(number)
    else:
        links[number]["queue"].append(data)
def send(number, link):
    try:
        if not link["queue"][0]:
            link["socket"].shutdown(socket.SHUT_WR)
        else:
            link["queue"][0] = link["queue"][0][link["socket"].send(link["queue"][0]):]
    except BlockingIOError:
        return
    except OSError:
        link["queue"][0] = b""
    if not link["queue"][0]:
        link["queue"].pop(0)
        say(b"A", number)
def receive(number, link):
    try:
        data = link["socket"].recv(65536)
    except BlockingIOError:
        return
    except OSError:
        data = b""
    link["credit"] -= 1
    link["open"] = bool(data)
    say(b"D", number, data)
say(b"H", 0)
while True:
    readable, writable, _ = select.select([0] + [l["socket"] for l in links.values() if l["open"] and l["credit"] > 0],
                                          [l["socket"] for l in links.values() if l["queue"]], [])
    for number, link in links.items():
        if link["socket"] in writable:
            send(number, link)
        if link["socket"] in readable:
            receive(number, link)
    if 0 in readable:
        held += os.read(0, 262144) or sys.exit()
        while len(held) >= 9 and len(held) >= 9 + struct.unpack(">I", held[5:9])[0]:
            kind, number, size = struct.unpack(">cII", held[:9])
            take(kind, number, held[9:9 + size])
            held = held[9 + size:]' "$1"
elif perl -MIO::Socket::INET -e 1 2>/dev/null </dev/null; then
    exec perl -MIO::Socket::INET -e '"rockyard-relay";
$| = 1; $SIG{PIPE} = "IGNORE"; binmode STDIN; binmode STDOUT;
sub frame { print pack("a N N/a", @_) }
sub connected {
    IO::Socket::INET->new(PeerAddr => "127.0.0.1", PeerPort => $ARGV[0], Timeout => 10)
        || eval { require IO::Socket::IP; IO::Socket::IP->new(PeerHost => "::1", PeerPort => $ARGV[0], Timeout => 10) };
}
sub take {
    my ($kind, $number, $data) = @_;
    if ($kind eq "O") {
        my $opened = connected() or return frame("R", $number, "");
        $opened->blocking(0);
        setsockopt($opened, 6, 1, 1);
        $links{$number} = {socket => $opened, queue => [], credit => 16, open => 1};
    }
    elsif (!$links{$number}) { }
    elsif ($kind eq "A") { $links{$number}{credit}++ }
    elsif ($kind eq "C") { delete $links{$number} }
    else { push @{$links{$number}{queue}}, $data }
}
frame("H", 0, "");
while (1) {
    my ($readable, $writable) = ("\1", "");
    for (values %links) {
        vec($readable, fileno $_->{socket}, 1) = $_->{open} && $_->{credit} > 0 ? 1 : 0;
        vec($writable, fileno $_->{socket}, 1) = @{$_->{queue}} ? 1 : 0;
    }
    select($readable, $writable, undef, undef) > 0 or next;
    while (my ($number, $link) = each %links) {
        my ($socket, $queue) = @$link{"socket", "queue"};
        if (vec($writable, fileno $socket, 1)) {
            my $sent = length $queue->[0] ? syswrite($socket, $queue->[0]) : 0 * shutdown($socket, 1);
            substr($queue->[0], 0, $sent // ($!{EAGAIN} ? 0 : length $queue->[0]), "");
            if (!length $queue->[0]) { shift @$queue; frame("A", $number, "") }
        }
        if (vec($readable, fileno $socket, 1)) {
            my $data = "";
            next if !defined sysread($socket, $data, 65536) and $!{EAGAIN};
            $link->{credit}--;
            $link->{open} = length $data;
            frame("D", $number, $data);
        }
    }
    next unless vec($readable, 0, 1);
    sysread(STDIN, $held, 262144, length $held) or exit;
    while (length $held >= 9 and length $held >= 9 + unpack("x5 N", $held)) {
        take(unpack("a N N/a", substr($held, 0, 9 + unpack("x5 N", $held), "")));
    }
}' "$1"
fi
exit 3
