#include "core/inventory/SshLine.h"

#include "core/model/Destination.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

TEST(SshLine, IsReadAsPeoplePasteIt)
{
    const std::initializer_list<std::pair<QString, QString>> cases{
        {"me@gpu01:2222", "me@gpu01:2222||"},
        {"ssh-gateway", "ssh-gateway||"},
        {"$ ssh -p 2222 -i ~/.ssh/lab -J me@bastion me@gpu01", "me@gpu01:2222|~/.ssh/lab|me@bastion"},
        {"ssh root@10.0.0.5 -p40022 -L 8080:localhost:8080", "root@10.0.0.5:40022||"},
        {"ssh -At -i \"$HOME/my keys/a.pem\" \\\n  -o Port=23 -l ana gpu01 tail -F -l x",
         "ana@gpu01:23|~/my keys/a.pem|"},
        {" /usr/bin/ssh ssh://me@[::1]:24\n", "me@[::1]:24||"}};
    for (const auto& [line, meant] : cases) {
        const Host host = readAddressOrSshLine(line);
        EXPECT_EQ(formatDestination(host) + '|' + host.keyFile + '|' + host.jump, meant);
    }
}

TEST(SshLine, IsRefusedWhereItWouldReachAnotherHost)
{
    for (const char* line : {"ssh -p 22", "ssh -F other gpu01", "ssh -o 'ProxyCommand nc %h %p' gpu01"}) {
        EXPECT_THROW(readAddressOrSshLine(line), Error) << line;
    }
}

} // namespace
} // namespace rockyard
