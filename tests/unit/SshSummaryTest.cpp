#include "core/base/Files.h"
#include "core/inventory/SshSummaries.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

/// Each configuration is resolved together, and then by a call of `ssh -G` for each host.
class SshSummaries : public testing::Test {
protected:
    static QString describe(const SshSummary& summary)
    {
        return QStringList{summary.hostName,
                           QString::number(summary.port),
                           summary.user,
                           summary.identityFiles.join(','),
                           summary.agentSocket,
                           summary.proxyJump,
                           QString::number(summary.hasProxyCommand),
                           QString::number(summary.hasCertificate),
                           QString::number(summary.hasOtherKeyName)}
            .join('|');
    }

    QString write(const QString& name, const QString& text) const
    {
        writeFile(home.filePath(name), text.toUtf8());
        return home.filePath(name);
    }

    void expectAsOpenSsh(const QString& config, const QString& names, std::vector<Host> hosts = {}) const
    {
        const QString path = write("config", config);
        for (const QString& name : names.split(' ', Qt::SkipEmptyParts)) {
            hosts.push_back({name, name});
        }
        const std::vector<SshAnswer> answers = summarizeSshSettings(hosts, {}, path);
        for (std::size_t place = 0; place < hosts.size(); ++place) {
            SshSummary expected;
            const QString error =
                errorOf([&] { expected = SshSummary::of(resolveSshSettings(hosts[place], {}, path)); });
            SCOPED_TRACE((hosts[place].address + " in\n" + config).toStdString());
            EXPECT_EQ(describe(answers[place].summary), describe(expected));
            EXPECT_EQ(answers[place].problem.has_value(), !error.isEmpty());
        }
    }

    QTemporaryDir home;
};

TEST_F(SshSummaries, ValuesHoldAsInOpenSsh)
{
    QString config;
    QString names;
    for (const char* lines : {"HostName 10.0.0.1",
                              "HostName GPU.Lab",
                              "HostName %h.lab",
                              "HostName 10.1",
                              "HostName 010.0.0.1",
                              "HostName 0x7f.1",
                              "HostName FE80:0::1",
                              "HostName a\nHostName b",
                              "HostName=\"quoted\" # note",
                              "HostName %x",
                              "User Ana",
                              "User bo\nUser cy",
                              "Port 2200",
                              "Port ssh",
                              "IdentityFile ~/a",
                              "IdentityFile \"/my key\"\nIdentityFile /b\nIdentityFile /b",
                              "IdentityFile /k/%h-%n",
                              "IdentityFile /k/%r",
                              "IdentityFile none",
                              "IdentityFile %d/k",
                              "IdentityAgent /one",
                              "IdentityAgent /%h",
                              "HostKeyAlias Other",
                              "ProxyJump gate",
                              "ProxyJump %h-gate",
                              "ProxyJump none",
                              "HostName gate\nProxyJump gate",
                              "ProxyCommand nc %h %p",
                              "CertificateFile /c",
                              "ControlPath /${NOT_SET_ANYWHERE}"}) {
        const QString pair = QString("a%1 B%1").arg(names.size());
        config += "Host " + pair + '\n' + lines + '\n';
        names += pair + ' ';
    }
    expectAsOpenSsh(config, "first " + names);
}

TEST_F(SshSummaries, BlocksHoldAsInOpenSsh)
{
    const QString inner = write("inner", "User inner\nHost *2\nPort 2\nHost b1\nPort 9\n");
    for (const QString& config :
         QStringList{"Host a? !a2\nUser one\nHost A3 [b]* b2\nPort 3\nHost *\nUser rest\nIdentityFile /all\n",
                     "Host a*\nInclude " + inner + "\nIdentityFile /after\nHost b2\nUser bo\n",
                     "Host a2 b1\nHostName real\nMatch host real\nUser matched\nMatch all\nPort 4\n",
                     "Host ?2\nHostName %h.x\nHost b2.x a3\nUser bo\nIdentityFile /k\nMatch final all\n",
                     "Match exec \"test %h = b2\"\nIdentityFile /b2\n", "Host a1\nNoSuchOption 1\n"}) {
        expectAsOpenSsh(config, "a1 a2 a3 A3 b1 b2");
    }
}

TEST_F(SshSummaries, AHostsOwnSettingsComeFirst)
{
    const QString key = write("key", {});
    expectAsOpenSsh("Host k*\nIdentityFile /%r\nUser ana\nPort 2\n", "a1 k1",
                    {{.name = "a", .address = "k2", .port = 3, .user = "bo"},
                     {.name = "b", .address = "k3", .keyFile = key},
                     {.name = "c", .address = "k4", .keyFile = "/gone"},
                     {.name = "d", .address = "a2", .keyFile = key},
                     {.name = "e", .address = "a3", .keyFile = "/gone"},
                     {.name = "f", .address = "a4", .jump = "gate"}});
}

TEST_F(SshSummaries, HostsOfOneShapeShareACall)
{
    QString config = "Match exec \"echo >>" + home.filePath("calls") + "\"\n";
    std::vector<Host> hosts;
    for (int number = 1; number <= 200; ++number) {
        config += QString("Host gpu%1\nHostName 10.0.0.%1\nUser u%1\nPort %1\nIdentityFile /k%1\n").arg(number);
        hosts.push_back({"gpu", QString("gpu%1").arg(number)});
    }
    const SshSummary last = summarizeSshSettings(hosts, {}, write("config", config)).back().summary;
    EXPECT_TRUE(describe(last).startsWith("10.0.0.200|200|u200|/k200|"));
    EXPECT_EQ(readTextFile(home.filePath("calls")).size(), 2);
}

} // namespace rockyard
