#pragma once

#include "core/base/Files.h"
#include "tests/gtest/Matchers.h"
#include "tests/support/Sshd.h"

namespace rockyard {

/// Probes a host called h with the CLI, and compares with OpenSSH on the same files.
class LoginFixture : public testing::Test, public lab::Desktop {
protected:
    static lab::Outcome probe(const QStringList& destination)
    {
        cli({"host", "remove", "h"});
        EXPECT_TRUE(exitsWith(cli(QStringList{"host", "add", "h"} + destination), 0));
        return cli({"host", "probe", "h", "--json"});
    }

    static void expectRefusal(const QStringList& destination, const QStringList& message)
    {
        const lab::Outcome outcome = probe(destination);
        EXPECT_TRUE(exitsWith(outcome, 1));
        EXPECT_EQ(outcome.json()[0]["ok"], false);
        EXPECT_TRUE(mentions(outcome.json()[0]["error"].toString(), message));
        EXPECT_TRUE(mentions(outcome.err, message));
    }

    bool openSshConnects(const QString& alias) const
    {
        // ssh doesn't quote the path of its configuration when it calls itself for a jump host.
        const QString link = lab::file("config-" + QString::number(qHash(path({}))));
        QFile::link(path("ssh_config"), link);
        return lab::runProgram({"ssh", "-F", link, "-o", "BatchMode=yes", "-o", "RemoteCommand=none", alias, "true"})
                   .status == 0;
    }

    void expectBothConnect(const QString& alias)
    {
        EXPECT_TRUE(exitsWith(probe({alias}), 0));
        EXPECT_TRUE(openSshConnects(alias));
    }

    void expectBothRefuse(const QString& alias, const QStringList& message)
    {
        expectRefusal({alias}, message);
        EXPECT_FALSE(openSshConnects(alias));
    }

    bool usedOpenSsh() const { return readTextFile(path("rockyard-cli.log")).contains("Using ssh for"); }

    /// Replaces the whole configuration, but for the lab's aliases and the known_hosts file. DIR is the test's folder.
    void useOnly(QString lines) const
    {
        write("ssh_config", lines.replace("DIR", path({})) + "\nMatch all\n" + readTextFile(lab::file("aliases")) +
                                QString("Host *\n UserKnownHostsFile \"%1\"\n").arg(path("known_hosts")));
    }

    QString copyOfKey(const QString& name, const QString& original = "key") const
    {
        QFile::copy(lab::file(original), path(name));
        return path(name);
    }

    static QString knownKeyOf(const QString& port)
    {
        return readTextFile(lab::file("known_hosts")).section(port + ' ', 1).section('\n', 0, 0).trimmed();
    }
};

} // namespace rockyard
