#include "core/launch/ContainerUse.h"

#include "tests/gtest/Matchers.h"

namespace rockyard {
namespace {

QString describeProcessTable(const QString& table)
{
    QStringList lines;
    for (const auto& [pid, user, cpuPercent, command] : readProcessTable(table)) {
        lines << QStringList{pid, user, QString::number(cpuPercent), command}.join('|');
    }
    return lines.join('\n');
}

TEST(ContainerUse, ProcessesAreReadFromTheTablesOfBothEngines)
{
    EXPECT_EQ(describeProcessTable("UID   PID    PPID   C    STIME   TTY     TIME       CMD\n"
                                   "ana   4217   4190   98   Dec30   pts/0   10:02:11   python3 train.py --lr 1e-3\n"),
              "4217|ana|98|python3 train.py --lr 1e-3");
    EXPECT_EQ(describeProcessTable("USER   PID   PPID   %CPU     ELAPSED      TTY   TIME   COMMAND\n"
                                   "root   1     0      12.500   1m2.30417s   ?     0s     sleep infinity \n"),
              "1|root|12.5|sleep infinity");
    EXPECT_EQ(describeProcessTable({}), "");
}

} // namespace
} // namespace rockyard
