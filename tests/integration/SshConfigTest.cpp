#include "tests/integration/Logins.h"

#include <QRandomGenerator>

namespace rockyard {

class LabLoginConfig : public LoginFixture {};

TEST_F(LabLoginConfig, IsReadAsOpenSshReadsIt)
{
    const QString target = " HostName 127.0.0.1\n Port 22204\n";
    const QString key = QString(" IdentityFile %1\n").arg(lab::file("key"));
    ensureFolder(path("conf.d"));
    write("conf.d/10 first.conf", "Host other\n Port 1\n");
    write("conf.d/20.conf", "Host gpu_1\n" + target);
    copyOfKey("key of dev at 127.0.0.1 22204 gpu_1");
    qputenv("KEY_FOLDER", path({}).toUtf8());
    write("known two", "rack " + knownKeyOf("22204") + "\r\n");
    for (const QString& lines :
         QStringList{"Include /nonexistent \"DIR/conf.d/*.conf\"\n" + key,
                     "Host * !gpu_1\n Port 1\nHost gpu_? # not other\n" + target + key,
                     "Host GPU_1\n Port 1\nMatch originalhost gpu_1 exec true\n" + target +
                         "Match final host 127.0.0.1\n" + key,
                     "Host=gpu_1\r\nhostname=127.0.0.1\r\nPORT = 22204\r\n" + key,
                     target + "IdentityFile \"DIR/key of %r at %h %p %n\"",
                     target + "IdentityFile '${KEY_FOLDER}/key of %u at %h %p %k'",
                     target + key + "HostKeyAlias rack\nUserKnownHostsFile /nonexistent \"DIR/known two\"",
                     target + key + "RemoteCommand tmux\nRequestTTY yes\nLocalForward 1 localhost:1",
                     target + key + "ProxyCommand busybox nc %h %p", target + key + "AddressFamily inet"}) {
        SCOPED_TRACE(lines.toStdString());
        useOnly(lines);
        expectBothConnect("gpu_1");
    }
}

TEST_F(LabLoginConfig, JumpHostsChainAndTheFailedHopIsNamed)
{
    const lab::Sshd closed(*this, "AllowTcpForwarding no");
    configureSsh(closed.block("closed") +
                 "Host gpu_*\n HostName 127.0.0.1\n Port 22201\n"
                 "Host gpu_1\n ProxyJump bare,outsider@mi210\nHost gpu_2\n ProxyJump gpu_1\n"
                 "Host gpu_3\n ProxyJump bare,127.0.0.1:1,mi210\nHost gpu_4\n ProxyJump bare,nobody-here@mi210\n"
                 "Host gpu_5\n ProxyJump closed\nHost a\n ProxyJump b\nHost b\n ProxyJump a\nHost *");
    expectBothConnect("gpu_1");
    expectBothConnect("gpu_2");
    EXPECT_EQ(probe({"mi300x", "--jump", "bare"}).json()[0]["gpus"][0]["target"], "gfx942");
    EXPECT_FALSE(usedOpenSsh());
    expectBothRefuse("gpu_3", {"Can't reach h", "bare (jump host) can't reach [127.0.0.1]:1 (jump host)"});
    expectBothRefuse("gpu_4", {"nobody-here@mi210 (jump host) refused the key"});
    expectBothRefuse("gpu_5", {"closed (jump host) can't reach h", "allows forwarding"});
    expectRefusal({"a"}, {"form a loop"});
}

TEST_F(LabLoginConfig, ManyHostsShareOneLoginToTheirJumpHostAndStayUnderMaxStartups)
{
    const lab::Sshd jump(*this);
    const lab::Sshd target(*this);
    configureSsh(jump.block("jump") + target.block("target"));
    QString rows = "name,address,jump,engine\n";
    for (int number = 0; number < 40; ++number) {
        rows += QString("n%1,target,jump,docker\n").arg(number);
    }
    cli({"host", "import", write("hosts", rows)});
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "--all"}), 0));
    EXPECT_EQ(jump.log().count("Accepted publickey"), 1);
    EXPECT_EQ(target.log().count("Accepted publickey"), 40);
}

TEST_F(LabLoginConfig, AProxyCommandFindsTheLoginPathAndAMissingHelperIsNamed)
{
    configureSsh(QString("Host inner\n HostName 127.0.0.1\n Port 22201\n ProxyCommand ssh -F \"%1\" -W %h:%p bare\n"
                         "Host bare\n ProxyCommand lab-helper %h %p\nHost *")
                     .arg(path("ssh_config")));
    expectBothRefuse("bare", {"not on your PATH"});
    EXPECT_TRUE(mentions(probe({"bare"}).err, {"lab-helper"}));

    QFile::setPermissions(write("lab-helper", "#!/bin/sh\nexec busybox nc \"$@\""), QFile::ReadOwner | QFile::ExeOwner);
    write(".profile", "echo Hello; PATH=$PATH:$HOME");
    const QByteArray home = qgetenv("HOME");
    qputenv("HOME", path({}).toUtf8());
    EXPECT_TRUE(exitsWith(probe({"bare"}), 0));
    EXPECT_TRUE(exitsWith(probe({"inner"}), 0));
    qputenv("HOME", home);
}

TEST_F(LabLoginConfig, AnUnknownKeyIsTrustedOnlyByItsFingerprint)
{
    const QString fingerprint =
        lab::runProgram({"ssh-keygen", "-l", "-f", "-"}, knownKeyOf("22204").toUtf8()).out.section(' ', 1, 1);
    configureSsh("HashKnownHosts yes");
    for (const char* transport : {"", "AddressFamily inet"}) {
        write("known_hosts", *transport == 0 ? "# no line end" : "# OpenSSH needs one\n");
        configureSsh(transport);
        expectBothRefuse("bare", {fingerprint, "host trust h"});
        EXPECT_TRUE(exitsWith(cli({"host", "trust", "h", "SHA256:other"}), 1));
        EXPECT_FALSE(openSshConnects("bare"));
        EXPECT_TRUE(exitsWith(cli({"host", "trust", "h", fingerprint}), 0));
        expectBothConnect("bare");
        EXPECT_TRUE(mentions(readTextFile(path("known_hosts")), {"\n|1|"}));
    }
}

TEST_F(LabLoginConfig, ARefusedHostKeySaysWhyAndHowToGoOn)
{
    const QString name = "[127.0.0.1]:22204 ";
    const QString configuration = readTextFile(path("ssh_config"));
    for (const QString transport : {"", "AddressFamily inet\n"}) {
        for (const QString strict : {"ask", "accept-new", "no"}) {
            write("ssh_config", transport + "StrictHostKeyChecking " + strict + '\n' + configuration);
            write("known_hosts", name + knownKeyOf("22201"));
            expectRefusal({"bare"}, {"has changed", "ssh-keygen -", "-R"});
        }
    }
    write("ssh_config", "StrictHostKeyChecking yes\n" + configuration);
    write("known_hosts", {});
    expectBothRefuse("bare", {"StrictHostKeyChecking"});
    write("known_hosts", name + knownKeyOf("22204") + "\n@revoked * " + knownKeyOf("22204"));
    expectBothRefuse("bare", {"revoked"});
    write("known_hosts", name + knownKeyOf("22204"));
    configureSsh(QString("RevokedHostKeys \"%1\"").arg(write("revoked", knownKeyOf("22204"))));
    expectBothRefuse("bare", {"OpenSSH refuses the host key"});
}

TEST_F(LabLoginConfig, RandomKnownHostsFilesGetTheVerdictThatOpenSshGives)
{
    const QString ecdsa =
        lab::runProgram({"ssh-keyscan", "-t", "ecdsa", "-p", "22204", "127.0.0.1"}).out.section("22204 ", -1).trimmed();
    const QString rsa = readTextFile(lab::makeKey(*this, "rsa", {"-t", "rsa", "-b", "2048"}) + ".pub").trimmed();
    const QStringList keys{knownKeyOf("22204"), knownKeyOf("22204"), ecdsa, knownKeyOf("22201"), rsa,
                           "ssh-ed25519 broken"};
    const QStringList names{"[127.0.0.1]:22204",    "[127.0.0.1]:22204", "other,[127.0.0.?]:222*",
                            "*,![127.0.0.1]:22204", "127.0.0.1",         "other"};
    const QStringList markers{"", "", "", "", "", "@revoked ", "# ", " "};
    QRandomGenerator random(7);
    const auto pick = [&random](const QStringList& choices) {
        return choices[random.bounded(static_cast<int>(choices.size()))];
    };
    const QString configuration = readTextFile(path("ssh_config"));
    cli({"host", "add", "h", "bare"});
    std::map<bool, int> verdicts;
    for (int round = 0; round < 40; ++round) {
        std::array<QString, 2> files;
        for (int lines = random.bounded(1, 5); lines > 0; --lines) {
            QString& file = files.at(random.bounded(2));
            for (const QStringList& part : {markers, names, {" ", "\t"}, keys, {"\n", "\r\n", " a comment\n"}}) {
                file += pick(part);
            }
        }
        const QString strict = pick({"yes", "accept-new"});
        SCOPED_TRACE((strict + '\n' + files[0] + "--\n" + files[1]).toStdString());
        write("ssh_config", QString("StrictHostKeyChecking %1\nUpdateHostKeys no\nKexAlgorithms "
                                    "curve25519-sha256\nUserKnownHostsFile \"%2\" \"%3\"\n")
                                    .arg(strict, path("first"), path("second")) +
                                configuration);
        const auto writeFiles = [&, hashed = round % 3 == 0] {
            write("first", files[0]);
            write("second", files[1]);
            if (hashed) {
                lab::runProgram({"ssh-keygen", "-H", "-f", path("first")});
            }
        };
        writeFiles();
        const bool expected = openSshConnects("bare");
        writeFiles();
        EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), expected ? 0 : 1));
        ++verdicts[expected];
    }
    EXPECT_GE(std::min(verdicts[true], verdicts[false]), 10);
}

TEST_F(LabLoginConfig, AHostCertificateGoesThroughOpenSsh)
{
    const QString authority = lab::makeKey(*this, "authority");
    const QString hostKey = write("host.pub", lab::Sshd::hostKey());
    lab::runProgram({"ssh-keygen", "-s", authority, "-h", "-I", "host", "-n", "127.0.0.1", hostKey});
    const lab::Sshd server(*this, QString("HostCertificate \"%1\"").arg(path("host-cert.pub")));
    configureSsh("StrictHostKeyChecking yes\n" + server.block("certified"));
    write("known_hosts", "@cert-authority * " + readTextFile(authority + ".pub"));
    expectBothConnect("certified");
    EXPECT_TRUE(usedOpenSsh());
    write("known_hosts", "@cert-authority * " + knownKeyOf("22201"));
    expectBothRefuse("certified", {"OpenSSH refuses the host key"});
}

TEST_F(LabLoginConfig, AKeyExchangeThatLibsshLacksGoesThroughOpenSsh)
{
    const lab::Sshd server(*this, "MACs umac-128-etm@openssh.com\nCiphers aes256-ctr");
    configureSsh(server.block("picky"));
    expectBothConnect("picky");
    EXPECT_TRUE(usedOpenSsh());
}

} // namespace rockyard
