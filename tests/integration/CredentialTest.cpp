#include "core/inventory/Inventory.h"
#include "core/probe/Probe.h"
#include "tests/integration/Logins.h"

#include <csignal>

namespace rockyard {

class LabLoginCredentials : public LoginFixture {
protected:
    using Kind = LoginQuestion::Kind;

    QStringList wrongKeys(int count) const
    {
        QStringList files;
        for (int number = 0; number < count; ++number) {
            files << lab::makeKey(*this, QString("wrong%1").arg(number));
        }
        return files;
    }

    /// Failed logins with a password or a code, which are what gets an account locked.
    static qsizetype failuresOf(const QString& user)
    {
        return lab::onHost(
                   "bare",
                   QString("grep -E 'Failed (password|keyboard).* for %1 ' /var/log/guarded.log || true").arg(user))
            .count("Failed");
    }

    /// Answers in turn, and notes what was asked.
    Prompter answering(const QStringList& answers, bool keep = false)
    {
        asked.clear();
        return [this, answers, keep](const LoginQuestion& question) -> LoginAnswer {
            asked << question;
            return {answers.value(asked.size() - 1), keep};
        };
    }

    QList<LoginQuestion> asked;
};

TEST_F(LabLoginCredentials, TheAgentOffersWhatOpenSshWould)
{
    write("half.pub", readTextFile(lab::file("key.pub")));
    const lab::Agent agent(*this, wrongKeys(7) << lab::file("key"));
    useOnly({});
    expectBothRefuse("bare", {"no more tries", "choose the right Key file"});
    useOnly("IdentityFile \"DIR/half.pub\"");
    expectBothConnect("bare");
    useOnly("IdentitiesOnly yes\nIdentityFile \"DIR/wrong0\"");
    expectBothRefuse("bare", {"refused the key", "reservation"});
    useOnly("IdentityAgent none\nIdentityFile \"DIR/half.pub\"");
    expectBothRefuse("bare", {"no SSH key"});
    EXPECT_TRUE(exitsWith(probe({"bare", "--key", lab::file("key")}), 0));
    EXPECT_FALSE(usedOpenSsh());
}

TEST_F(LabLoginCredentials, AFrozenAgentDoesNotHoldUpAKeyFile)
{
    const lab::Agent agent(*this, wrongKeys(1));
    kill(static_cast<pid_t>(agent.processId()), SIGSTOP);
    EXPECT_TRUE(exitsWith(probe({"bare"}), 0));
    kill(static_cast<pid_t>(agent.processId()), SIGCONT);
}

TEST_F(LabLoginCredentials, EveryUsualKindOfKeyFileServes)
{
    const lab::Sshd server(*this, QString("AuthorizedKeysFile \"%1\"").arg(path("key.pub")));
    const QString secret = lab::passphrase;
    for (const QStringList& options :
         QList<QStringList>{{"-t", "rsa", "-b", "2048"},
                            {"-t", "ecdsa", "-N", secret},
                            {"-t", "rsa", "-b", "2048", "-m", "PEM", "-N", secret},
                            {"-t", "ecdsa", "-m", "PKCS8", "-N", secret},
                            {"-t", "ed25519", "-Z", "chacha20-poly1305@openssh.com", "-N", secret}}) {
        SCOPED_TRACE(options.join(' ').toStdString());
        QFile::remove(path("key"));
        Services services(Folders::fromEnvironment());
        const Host host{"h", "127.0.0.1", server.port().toInt(), {}, lab::makeKey(*this, "key", options)};
        EXPECT_EQ(services.connections.to(host, {}, answering({"wrong", secret}))->run({"echo in"}, {}).out, "in\n");
        ASSERT_EQ(asked.size(), options.contains("-N") ? 2 : 0);
        EXPECT_TRUE(asked.isEmpty() || mentions(asked[1].complaint, {"does not open"}));
    }
}

TEST_F(LabLoginCredentials, UserCertificatesServeAndAnExpiredOneIsPointedOut)
{
    const QString authority = lab::makeKey(*this, "authority");
    const lab::Sshd server(*this, QString("AuthorizedKeysFile none\nTrustedUserCAKeys \"%1.pub\"").arg(authority));
    const auto certify = [&](const QString& key, const QString& validity) {
        lab::runProgram({"ssh-keygen", "-s", authority, "-I", "me", "-n", "dev", "-V", validity, key + ".pub"});
    };
    for (const QString type : {"ed25519", "rsa", "ecdsa"}) {
        certify(lab::makeKey(*this, type, {"-t", type}), "-1h:+1h");
        useOnly(server.block("site") + "IdentityFile \"DIR/" + type + '"');
        expectBothConnect("site");
    }
    {
        const lab::Agent agent(*this, {path("rsa")});
        useOnly(server.block("site"));
        expectBothConnect("site");
    }
    QFile::rename(path("ecdsa-cert.pub"), path("elsewhere"));
    {
        const lab::Agent agent(*this, {path("ecdsa")});
        useOnly(server.block("site") + "CertificateFile \"DIR/elsewhere\"");
        expectBothConnect("site");
    }
    certify(path("ed25519"), "20200101:20200102");
    useOnly(server.block("site") + "IdentityFile \"DIR/ed25519\"");
    expectBothRefuse("site", {"ed25519-cert.pub expired on 2020-01-02"});
    EXPECT_FALSE(usedOpenSsh());
}

TEST_F(LabLoginCredentials, APassphraseIsKeptInTheKeychainAndNowhereElse)
{
    expectRefusal({"bare", "--key", copyOfKey("key", "locked-key")}, {"needs its passphrase", "host unlock h"});
    EXPECT_TRUE(mentions(cli({"host", "unlock", "h"}, "wrong\n").err, {"does not open"}));

    const QByteArray bus = qgetenv("DBUS_SESSION_BUS_ADDRESS");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=/nonexistent");
    EXPECT_TRUE(mentions(cli({"host", "unlock", "h"}, lab::passphrase).err, {"No keychain", "ssh-add"}));
    qputenv("DBUS_SESSION_BUS_ADDRESS", bus);

    EXPECT_TRUE(exitsWith(cli({"host", "unlock", "h"}, lab::passphrase), 0));
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), 0));
    EXPECT_TRUE(exitsWith(lab::runProgram({"grep", "-r", lab::passphrase, path({})}), 1));
}

TEST_F(LabLoginCredentials, APasswordIsNeverGuessedInTheBackgroundAndAStaleOneIsTriedOnce)
{
    const QString configuration = readTextFile(path("ssh_config"));
    const QString name = "ssh-password:typist@127.0.0.1:22206";
    for (const QString way :
         {"PreferredAuthentications publickey,password", "PasswordAuthentication no", "AddressFamily inet"}) {
        SCOPED_TRACE(way.toStdString());
        write("ssh_config", way + '\n' + configuration);
        const qsizetype failures = failuresOf("typist");
        expectRefusal({"typist@guarded"}, {"asks for", "password"});
        EXPECT_EQ(failuresOf("typist"), failures);

        EXPECT_TRUE(mentions(cli({"host", "unlock", "h"}, "wrong\n").err, {"password was refused"}));
        EXPECT_TRUE(exitsWith(cli({"host", "unlock", "h"}, lab::password), 0));
        EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), 0));
        EXPECT_TRUE(exitsWith(lab::runProgram({"grep", "-r", lab::password, path({})}), 1));

        ASSERT_TRUE(Secrets().keepInKeychain(name, "changed since", {}));
        expectRefusal({"typist@guarded"}, {"no longer works"});
        expectRefusal({"typist@guarded"}, {"password"});
        EXPECT_EQ(failuresOf("typist"), failures + 2);
    }
}

TEST_F(LabLoginCredentials, AnAccountThatPamTurnsAwayIsARefusalAndNoOutage)
{
    for (const QString transport : {"", "AddressFamily inet"}) {
        configureSsh(transport);
        Services services(Folders::fromEnvironment());
        const ProbeResult result = probeHost(services, {"h", "guarded", 0, "evicted"}, {});
        EXPECT_FALSE(result.unreachable);
        EXPECT_TRUE(mentions(result.error.value_or(Error({}, {})).what(), {"reservation", "no active jobs"}));
    }
}

TEST_F(LabLoginCredentials, ALockedKeychainIsNotOpenedInTheBackground)
{
    cli({"host", "add", "h", "bare", "--key", copyOfKey("key", "locked-key")});
    const QString script = R"(export XDG_RUNTIME_DIR="$1" XDG_DATA_HOME="$1/data"
        printf lab | gnome-keyring-daemon --unlock --components=secrets
        echo "$3" | "$2" host unlock h
        dbus-send --print-reply --dest=org.freedesktop.secrets /org/freedesktop/secrets \
            org.freedesktop.Secret.Service.Lock array:objpath:/org/freedesktop/secrets/collection/login
        "$2" host probe h)";
    const QTemporaryDir session;
    const QString program = QCoreApplication::applicationDirPath() + "/../bin/rockyard-cli";
    EXPECT_TRUE(mentions(
        lab::runProgram({"dbus-run-session", "--", "sh", "-c", script, "sh", session.path(), program, lab::passphrase})
            .err,
        {"keychain, which is locked"}));
}

TEST_F(LabLoginCredentials, OnePassphraseServesAProxyCommandsSshAndTheHost)
{
    copyOfKey("key", "locked-key");
    useOnly("IdentityFile \"DIR/key\"\nHost mi210\n ProxyCommand ssh -F \"DIR/ssh_config\" -W %h:%p bare");
    Services services(Folders::fromEnvironment());
    services.connections.to({"h", "mi210"}, {}, answering({lab::passphrase}));
    EXPECT_EQ(asked.size(), 1);
}

TEST_F(LabLoginCredentials, AJumpHostThatRefusesIsTriedOnceUntilTheUserAsksAgain)
{
    const lab::Sshd jump(*this, "AuthorizedKeysFile none");
    configureSsh(jump.block("jump"));
    Services services(Folders::fromEnvironment());
    const auto refusals = [&](const QString& name) {
        EXPECT_TRUE(
            mentions(errorOf([&] { services.connections.to({.name = name, .address = name, .jump = "jump"}, {}); }),
                     {"refused"}));
        return jump.log().count("Failed publickey");
    };
    EXPECT_EQ(refusals("bare"), 1);
    EXPECT_EQ(refusals("mi210"), 1);
    services.connections.allowNewTries();
    EXPECT_EQ(refusals("mi210"), 2);
}

TEST_F(LabLoginCredentials, AProxyThatWantsABrowserLoginWaitsForTheUser)
{
    configureSsh("ProxyCommand sh -c 'echo Open https://sso.example >&2; sleep 0.3; exec busybox nc %h %p'");
    Services services(Folders::fromEnvironment());
    EXPECT_THROW(services.connections.to({"h", "bare"}, {}), Unanswered);
    services.connections.to({"h", "bare"}, {}, answering({}));
    EXPECT_EQ(asked.value(0).summary(), "Open https://sso.example");
}

TEST_F(LabLoginCredentials, ASecondFactorIsAskedOnceAndNeverInTheBackground)
{
    const QString configuration = readTextFile(path("ssh_config"));
    for (const QString transport : {"", "AddressFamily inet"}) {
        SCOPED_TRACE(transport.toStdString());
        write("ssh_config", transport + '\n' + configuration);
        Services services(Folders::fromEnvironment());
        const Host host{"h", "guarded", 0, "key-and-code"};
        EXPECT_THROW(services.connections.to(host, {}), Unanswered);
        const auto connection =
            services.connections.to(host, {}, answering({"000000", lab::nextCode(host.user)}, true));
        ASSERT_EQ(asked.size(), 2);
        EXPECT_TRUE(mentions(asked[1].summary(), {"One-time password"}));
        EXPECT_EQ(services.connections.to(host, {}), connection);
        services.connections.forget("h");
        EXPECT_THROW(services.connections.to(host, {}), Unanswered);

        const Host both{"both", "guarded", 0, "password-and-code"};
        services.connections.to(both, {}, answering({lab::password, lab::nextCode(both.user)}, true));
        ASSERT_EQ(asked.size(), 3);
        EXPECT_EQ(asked[0].kind, Kind::Password);
        EXPECT_EQ(asked[1].kind, Kind::Prompt);
        EXPECT_EQ(asked[2].kind, Kind::NotKept);
    }
}

TEST_F(LabLoginCredentials, AJumpHostAsksForItsCodeOnceForAllHostsBehindIt)
{
    Services services(Folders::fromEnvironment());
    const auto behind = [](const QString& name) {
        return Host{.name = name, .address = name, .jump = "key-and-code@guarded"};
    };
    EXPECT_TRUE(mentions(errorOf([&] { services.connections.to(behind("mi210"), {}); }),
                         {"guarded (jump host) asks for a second factor"}));
    services.connections.to(behind("mi210"), {}, answering({lab::nextCode("key-and-code")}));
    EXPECT_EQ(services.connections.to(behind("radeon"), {})->run({"uname -n"}, {}).out, "radeon\n");
}

TEST_F(LabLoginCredentials, ALoginThatTheUsersOwnSshHoldsOpenIsShared)
{
    configureSsh(QString("ControlPath %1").arg(lab::file("control-%C")));
    QProcess master;
    master.start("ssh", {"-F", path("ssh_config"), "-M", "-N", "-i", lab::file("key"), "bare"});
    ASSERT_TRUE(eventually(
        [this] { return lab::runProgram({"ssh", "-F", path("ssh_config"), "-O", "check", "bare"}).status == 0; }));
    useOnly(QString("ControlPath %1").arg(lab::file("control-%C")));
    expectBothConnect("bare");
    master.terminate();
    master.waitForFinished();
    expectBothRefuse("bare", {"no SSH key"});
}

TEST_F(LabLoginCredentials, KeysAreListedWithTheHostsThatUseThem)
{
    const QString chosen = lab::makeKey(*this, "chosen", {"-t", "rsa", "-b", "2048", "-N", "secret"});
    write("putty", "PuTTY-User-Key-File-3: ssh-ed25519\n");
    const lab::Agent agent(*this, {lab::file("key")});
    useOnly("Host mi210\n IdentityFile \"DIR/chosen\"");
    cli({"host", "add", "a", "bare", "--key", chosen});
    addHost("mi210");
    addHost("bare");
    cli({"host", "probe", "bare"});

    const lab::Outcome listing = cli({"key", "list", "--json"});
    const QJsonDocument keys = listing.json();
    ASSERT_EQ(keys.array().size(), 2);
    EXPECT_EQ(keys[0]["fingerprint"], lab::fingerprintOf(chosen));
    EXPECT_EQ(keys[0]["type"], "ssh-rsa");
    EXPECT_EQ(keys[0]["hasPassphrase"], true);
    EXPECT_EQ(jsonStrings(keys[0]["hosts"]), (QStringList{"a", "mi210"}));
    EXPECT_EQ(keys[1]["fingerprint"], lab::fingerprintOf(lab::file("key")));
    EXPECT_EQ(keys[1]["inAgent"], true);
    EXPECT_EQ(jsonStrings(keys[1]["hosts"]), QStringList{"bare"});
    EXPECT_TRUE(mentions(listing.err, {"PuTTY key", "puttygen"}));
}

TEST_F(LabLoginCredentials, GeneratedAndImportedKeysAreOnesThatOpenSshReads)
{
    ASSERT_TRUE(exitsWith(cli({"key", "generate", "new"}, "pass phrase\n"), 0));
    const QString half = lab::runProgram({"ssh-keygen", "-y", "-P", "pass phrase", "-f", path("new")}).out.trimmed();
    EXPECT_TRUE(half.startsWith("ssh-ed25519 ") && mentions(cli({"key", "show", "new"}).out, {half}));
    EXPECT_TRUE(exitsWith(lab::runProgram({"ssh-keygen", "-y", "-P", "", "-f", path("new")}), 255));
    const QString before = readTextFile(path("new"));
    EXPECT_TRUE(mentions(cli({"key", "generate", "new", "--no-passphrase"}).err, {"already a key"}));
    EXPECT_TRUE(mentions(cli({"key", "generate", "../out", "--no-passphrase"}).err, {"not a valid name for a key"}));
    EXPECT_EQ(readTextFile(path("new")), before);

    ensureFolder(path("Downloads"));
    const QString mailed = write("Downloads/new", QChar(QChar::ByteOrderMark) +
                                                      readTextFile(lab::file("key")).trimmed().replace("\n", "\r\n"));
    for (int round = 0; round < 2; ++round) {
        EXPECT_EQ(cli({"key", "import", mailed, "--json"}).json()["file"], path("new_2"));
    }
    useOnly("IdentityFile \"DIR/new_2\"");
    expectBothConnect("bare");
}

TEST_F(LabLoginCredentials, AKeyIsInstalledAfterOnePasswordLogin)
{
    useOnly({});
    cli({"host", "add", "h", "typist@guarded"});
    cli({"key", "generate", "mine", "--no-passphrase"});
    EXPECT_TRUE(exitsWith(cli({"key", "install", "mine", "--host", "h"}, lab::password), 0));
    EXPECT_TRUE(exitsWith(cli({"key", "install", "mine", "--host", "h"}), 0));
    EXPECT_TRUE(exitsWith(cli({"host", "probe", "h"}), 0));
    const QStringList ssh{"ssh", "-F", path("ssh_config"), "-i", path("mine"), "typist@guarded"};
    EXPECT_TRUE(mentions(
        lab::runProgram(ssh + QStringList{"wc -l <.ssh/authorized_keys; stat -c %a .ssh .ssh/*; chmod 777 ."}).out,
        {"\n1\n700\n600\n"}));

    EXPECT_TRUE(mentions(cli({"key", "install", "mine", "--host", "h"}, lab::password).err,
                         {"a login with it fails", "only you can write"}));
    Services services(Folders::fromEnvironment());
    connectTo(services, "h", {}, answering({lab::password}))->run({"chmod 755 .; rm -r .ssh"}, {});
}

} // namespace rockyard
