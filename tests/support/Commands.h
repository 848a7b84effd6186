#pragma once

/// For the tests' runs.
namespace rockyard {

/// Perl is in every Debian. It takes a second to save, and the shell around it dies of the interrupt at once.
inline constexpr const char* savesWhenInterrupted =
    R"(perl -e '$| = 1; $SIG{INT} = sub { sleep 1; print "saved\n"; exit 4 }; print "ready\n"; sleep 600'; true)";

/// Answers one request on the container's own loopback.
inline constexpr const char* servesOnPort7421 =
    R"(perl -MIO::Socket::INET -e '$| = 1; $s = IO::Socket::INET->new(LocalAddr => "127.0.0.1:7421", Listen => 5, ReuseAddr => 1);
    print "ready\n"; $c = $s->accept; while (<$c>) { last if /^\r?$/ } print $c "HTTP/1.0 200 OK\r\n\r\nserved"; close $c; sleep 600')";

} // namespace rockyard
