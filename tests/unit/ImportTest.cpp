#include "core/inventory/Import.h"

#include "core/inventory/HostSheet.h"
#include "core/inventory/Inventory.h"
#include "tests/gtest/Matchers.h"

#include <QRandomGenerator>
#include <QRegularExpression>
#include <QStringEncoder>

namespace rockyard {

class Import : public testing::Test {
protected:
    void SetUp() override { qputenv("ROCKYARD_SSH_CONFIG", write("own", {}).toUtf8()); }
    void TearDown() override { qunsetenv("ROCKYARD_SSH_CONFIG"); }

    QString write(const QString& name, const QByteArray& content) const
    {
        ensureFolder(QFileInfo(home.filePath(name)).absolutePath());
        writeFile(home.filePath(name), content);
        return home.filePath(name);
    }

    /// A line for each row. The file's name never tells the format.
    QStringList read(const QByteArray& content, const QString& name = "hosts.txt") const
    {
        QStringList lines;
        for (const ListedHost& row : readHostFile(write(name, content), {}).hosts) {
            const Host& host = row.host;
            lines << (row.problem ? QString("line %1: %2").arg(row.line).arg(row.problem->summary())
                                  : QStringList{row.suggested ? "" : "not", host.name, formatDestination(host),
                                                host.jump, host.keyFile, host.tags.join(',')}
                                        .join(' ')
                                        .simplified());
        }
        return lines;
    }

    QString import(const QByteArray& content, OnDifference choice = OnDifference::KeepMine) const
    {
        QString letters;
        for (const ImportStep& step :
             importHosts(services, readHostFile(write("hosts.txt", content), {}).hosts, choice)) {
            letters += QString("AUKDSB").at(static_cast<int>(step.action));
        }
        return letters;
    }

    QTemporaryDir home;
    Services services{{home.path(), home.path(), home.path()}};
};

TEST_F(Import, ATableReadsTheSameHoweverItWasSaved)
{
    const QString clean =
        "name,address,port,user,tags\ngpu1,10.0.0.1,2222,ana,\"mi300, räck 2\"\ngpu2,gpu2.example.org,,,\n";
    const QStringList expected{"gpu1 ana@10.0.0.1:2222 mi300,räck 2", "gpu2 gpu2.example.org"};
    const QString semicolons =
        "Name;IP Address;SSH Port;User Name;Groups\ngpu1;10.0.0.1;2222,0;ana;mi300, räck 2\ngpu2;gpu2.example.org;;;\n";
    const QString titled = "sep=;\nOur GPU hosts, March;;;;\n;;;;\n" + semicolons + ";;;;\n\n";
    const QString shuffled =
        "#,TAGS , Login,  \"HostName\",Host,IP (BMC),Account,Label,port\n"
        "1,mi300|räck 2, ana ,10.0.0.1,gpu1,10.9.9.9,budget,big,2222\n\n2,,-,gpu2.example.org,gpu2";
    const QString markdown =
        "| Host | IP | Tags |\n|---|---|---|\n| gpu1 | ana@10.0.0.1:2222 | mi300; räck 2 |\n| gpu2.example.org | | |";
    for (const QString& text : QStringList{clean, semicolons, QString(clean).replace("\n", "\r\n"),
                                           QString(clean).replace('\n', '\r'), QChar(QChar::ByteOrderMark) + clean,
                                           QString(semicolons).replace(';', '\t'), "# " + clean, titled, markdown}) {
        SCOPED_TRACE(text.toStdString());
        EXPECT_EQ(read(text.toUtf8()), expected);
    }
    EXPECT_EQ(read(shuffled.toUtf8()), expected + QStringList{"not"}); // The BMC's column is named as left out.
    for (const auto encoding : {QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
        EXPECT_EQ(read(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(semicolons)), expected);
    }
}

TEST_F(Import, ABadRowIsNamedByItsLineAndCostsNoOther)
{
    EXPECT_EQ(read("Title\nname,address,port,note,reserved "
                   "until\na,a,22,\"two\nlines\"\nb,,22\nc,c,99999\nd,$(id),\ne,e,,,01/02/2027\n"
                   "f,f,,x,,y\ng,g,,\"open\nh,h"),
              (QStringList{
                  "a a:22", "line 5: The address is missing.", "line 6: '99999' is not a port.",
                  "line 7: '$(id)' is not a valid address.", "line 8: '01/02/2027' could be either of two dates.",
                  "line 9: The row has more cells than there are columns.", "line 10: A quote is not closed.", "h h"}));
}

TEST_F(Import, NoRowVanishesWithoutAWord)
{
    EXPECT_EQ(read("note,name\n\"rack 3,a\n,b\n\"x, y\",c\n#1 priority,d"),
              (QStringList{"line 2: A quote is not closed.", "b b", "c c", "not"}));
}

TEST_F(Import, APlainListTakesWhatPeoplePaste)
{
    EXPECT_EQ(read("Our GPU machines\n\n# comment\n  gpu1.example.org  # "
                   "first\nana@10.0.0.2:2222\nserver\nn[08-09,11]\n[::1]:22\n"
                   "10.0.0.3 gpu3\nssh -p 2200 -J me@gate -i /k bo@gpu4\ngpu5,10.0.0.5\n"),
              (QStringList{"not", "gpu1 gpu1.example.org", "10.0.0.2 ana@10.0.0.2:2222", "server server", "n08 n08",
                           "n09 n09", "n11 n11", "1 [::1]:22", "gpu3 10.0.0.3", "gpu4 bo@gpu4:2200 me@gate /k",
                           "line 11: 'gpu5,10.0.0.5' is not one host."}));
    EXPECT_EQ(read("ssh -Ap 2223 root@a ls -l x\nssh -vi /k CORP\\bo@b\nc 2222"),
              (QStringList{"a root@a:2223", "b CORP\\bo@b /k", "c c:2222"}));
    EXPECT_EQ(read("Hostname\ngpu1\n"), QStringList{"gpu1 gpu1"});
    EXPECT_EQ(read("gpu1\nhost\n"), (QStringList{"gpu1 gpu1", "host host"}));
}

TEST_F(Import, HostFilesOfMpiAndDeepSpeedCountProcessesAndNotPorts)
{
    EXPECT_EQ(read("a:8\nb:16 ifhn=10.1.0.2 binding=core\nc\nd 4\n[::1]:2\nssh -p 222 e"),
              (QStringList{"a a", "b b", "c c", "d d", "1 ::1", "e e:222"}));
    EXPECT_EQ(read("worker-1 slots = 8\nana@worker-2 slots=8 max_slots=16\nworker-3 port=2222 username=bo"),
              (QStringList{"worker-1 worker-1", "worker-2 ana@worker-2", "worker-3 bo@worker-3:2222"}));
    for (const QByteArray port : {"22", "443", "1024"}) {
        EXPECT_EQ(read("a:8\nb:" + port), (QStringList{"a a:8", "b b:" + port}));
    }
    EXPECT_TRUE(
        mentions(readHostFile(write("machines", "a:8"), {}).hosts.front().remark, {"8 is a number of processes"}));
}

TEST_F(Import, AnAddressThatIsLeftOutIsNamed)
{
    const auto remarks = [this](const QByteArray& content) {
        QStringList all;
        std::ranges::transform(readHostFile(write("hosts", content), {}).hosts, std::back_inserter(all),
                               &ListedHost::remark);
        return all.join(QString());
    };
    EXPECT_TRUE(mentions(remarks("name,Mgmt net,rack\ngpu1,10.0.0.1,3"), {"'Mgmt net' looks like addresses"}));
    EXPECT_TRUE(mentions(remarks("ip,public ip\n10.0.0.1,gpu1.lab.example.org"), {"'public ip'"}));
    EXPECT_TRUE(mentions(remarks("10.0.0.1 gpu1 10.1.0.1"), {"10.1.0.1 looks like an address"}));
    EXPECT_EQ(remarks("name,ip,rocm,mac,booted\ngpu1,10.0.0.1,7.2.4,aa:bb:cc:dd:ee:ff,10:30:00"), "");
}

TEST_F(Import, AnsibleGroupsBecomeTagsAndTheirVariablesHoldInBothFormats)
{
    const QStringList expected{"head root@10.0.0.1",
                               "gpu09 ana@gpu09:2200 gate /my key mi300,amd",
                               "gpu10 bo@gpu10:2200 gate /my key mi300,extra,amd",
                               "w-a ops@w-a.lab:22 gate radeon,amd",
                               "w-c ops@w-c.lab:22 gate radeon,amd",
                               "not me root@me extra"};
    EXPECT_EQ(read(R"(; comment
head ansible_host=10.0.0.1
[mi300]  # the big ones
gpu[09:10]
[mi300:vars]
ansible_user = ana
ansible_ssh_port=2200
ansible_ssh_private_key_file="/my key"
[radeon]
w-[a:d:2]:22 ansible_host="{{ inventory_hostname }}.lab"
[extra]
gpu10 ansible_user=bo
me ansible_connection=local
[amd:children]
mi300
radeon
[amd:vars]
ansible_user=ops
ansible_ssh_common_args='-o ProxyCommand="ssh -W %h:%p -q gate"'
[all:vars]
ansible_user=root
)"),
              expected);
    EXPECT_EQ(read(R"(---
all:
  vars: {ansible_user: root, packages: [a, b]}
  hosts:
    head: {ansible_host: 10.0.0.1}
  children:
    mi300:
      vars:
        <<: &port {ansible_port: 2200}
        ansible_user: ana
        ansible_private_key_file: /my key
      hosts:
        gpu[09:10]:
    radeon:
      hosts:
        w-[a:d:2]: {ansible_port: 22, ansible_host: "{{ inventory_hostname }}.lab"}
    extra:
      hosts:
        gpu10: {ansible_user: bo}
        me: {ansible_connection: local}
    amd:
      vars: {ansible_user: ops, ansible_ssh_common_args: -J gate}
      children: {mi300: , radeon: }
)"),
              expected);
}

TEST_F(Import, AnsibleFilesBesideTheInventoryHoldAndFaultsAreNamed)
{
    write("group_vars/gpus.yml", "ansible_user: ana\nansible_port: 1");
    write("group_vars/all/vault.yml", "$ANSIBLE_VAULT;1.1;AES256\n3233");
    write("host_vars/a", "ansible_port: 2");
    EXPECT_EQ(read("[gpus]\na\nb ansible_host={{vault_ip}}\nc "
                   "oops\nd[9:1]\ne[0:99999999]\n[gpus:children]\ngpus\n[x:typo]\nf"),
              (QStringList{"a ana@a:2 gpus", "line 3: ansible_host is a template that only Ansible can fill in.",
                           "line 4: 'oops' is not a variable.", "line 5: '9' to '1' is not a range.",
                           "line 6: The file names more than the limit of 10000 hosts.",
                           "line 9: '[x:typo]' is not a valid heading, so the lines under it were left out."}));
    EXPECT_TRUE(
        mentions(errorOf([this] { read("all:\n  hosts:\n    a:\n  childern: {}"); }), {"line 4", "'children'"}));
    EXPECT_TRUE(mentions(errorOf([this] { read("# nothing\n"); }), {"names no host"}));
}

TEST_F(Import, AHostInTooManyAnsibleGroupsIsRefused)
{
    const auto nested = [](int groups) {
        QString text = "[g1]\ngpu\n";
        for (int number = 2; number <= groups; ++number) {
            text += QString("[g%1:children]\ng%2\n").arg(number).arg(number - 1);
        }
        return text.toUtf8();
    };
    EXPECT_EQ(read(nested(1000)).value(0).count(','), 999);
    EXPECT_TRUE(mentions(errorOf([&] { read(nested(1001)); }), {"gpu is in", "limit of 1000 groups", "less deeply"}));
}

TEST_F(Import, TheUsersSshConfigGivesAliasesAndAnyOtherGivesAddresses)
{
    write("more/a b.conf", "Host=included\n HostName 10.0.0.9\n Port 22\n ProxyJump gate\n");
    const QByteArray config = "Include \"" + home.path().toUtf8() +
                              "/more/*.conf\"\nHost gate gpu_? !x # not this\n HostName %h.lab\n Port 2200\n"
                              "host github.com\n User git\nMatch host nothing\n Port 1\nHost *\n User ana\n";
    EXPECT_EQ(read("\xef\xbb\xbf" + config), (QStringList{"gate ana@gate.lab:2200", "not github.com git@github.com:22",
                                                          "included ana@10.0.0.9:22 ana@gate.lab:2200"}));
    EXPECT_EQ(read(config, "own"), (QStringList{"gate gate", "not github.com github.com", "included included"}));

    const QByteArray running = "Match exec \"touch " + home.filePath("ran").toUtf8() + "\"\n Port 1\nHost a\n";
    EXPECT_TRUE(mentions(errorOf([&] { read(running); }), {"Match exec"}));
    EXPECT_FALSE(QFileInfo::exists(home.filePath("ran")));
}

TEST_F(Import, ASecondImportAddsNothingAndOverwritesNothingUnasked)
{
    const QByteArray table =
        "name,address,tags\na,10.0.0.1,x\nb,10.0.0.1,\nA,10.0.0.1,y\na,10.0.0.2,\nlocal,localhost,\n";
    EXPECT_EQ(import(table), "AAUBS");
    const Host before = storedHost(services, "b");
    Host renamed = before;
    renamed.name = "mine";
    updateHost(services, before, renamed);
    EXPECT_EQ(import(table), "KKKDS");
    EXPECT_EQ(import("10.0.0.1\ngpu.east.org\ngpu.west.org\nGPU.East.org"), "KAAK");
    EXPECT_EQ(import("10.0.0.1\ngpu.east.org\ngpu.west.org"), "KKK");
    EXPECT_EQ(storedHost(services, "gpu-2").address, "gpu.west.org");

    EXPECT_EQ(import("name,address\na,10.0.0.7"), "D");
    EXPECT_EQ(storedHost(services, "a").address, "10.0.0.1");
    EXPECT_EQ(import("name,address\na,10.0.0.7", OnDifference::TakeFile), "U");
    EXPECT_TRUE(storedHost(services, "a") == (Host{.name = "a", .address = "10.0.0.7", .tags = {"x", "y"}}));
}

TEST_F(Import, AnyExportReadsBackWholeAndHoldsNoFormula)
{
    QRandomGenerator random(11);
    const QStringList pieces{"=", "+",  "-",  "@", "'", "\"", ",",       ";",
                             "|", "\t", "\n", " ", "#", "é",  "SUM(A1)", "none"};
    const auto text = [&] {
        QString made;
        for (int count = random.bounded(5); count > 0; --count) {
            made += pieces[random.bounded(static_cast<int>(pieces.size()))];
        }
        return made;
    };
    std::vector<Host> hosts;
    hosts.reserve(500);
    for (int number = 0; number < 500; ++number) {
        hosts.push_back(checkedHost({QString("n%1").arg(number),
                                     "fe80::1",
                                     number,
                                     "ana",
                                     "/k",
                                     "podman",
                                     {text(), text()},
                                     "a,b:2",
                                     number % 2 == 0,
                                     text(),
                                     parseReservationEnd("2030-01-31")}));
        Host& host = hosts.back();
        host.slurm = hosts.size() % 3 == 0;
        host.slurmDefaults = host.slurm ? SlurmRequest{"a,b", "team", "1-12", 8, 32} : SlurmRequest();
        host.buildsAtOnce = 1 + number % 4;
        host.keepDays = number % 5;
        host.jobFolder = number % 2 == 0 ? "~/my jobs" : "";
        host.hostNetwork = number % 4 == 0;
    }
    const QByteArray sheet = writeHostSheet(hosts);
    static const QRegularExpression cell(R"re((?:^|,)("(?:[^"]|"")*"|[^,\r]*))re", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : cell.globalMatch(QString::fromUtf8(sheet))) {
        ASSERT_FALSE(match.captured(1).contains(QRegularExpression("^\"?[=+@\t-]"))) << match.captured(1).toStdString();
    }
    const std::vector<ListedHost> back = readHostFile(write("export", sheet), {}).hosts;
    ASSERT_EQ(back.size(), hosts.size());
    for (std::size_t index = 0; index < hosts.size(); ++index) {
        ASSERT_TRUE(back[index].host == hosts[index]) << writeHostSheet({hosts[index], back[index].host}).toStdString();
    }
}

} // namespace rockyard
