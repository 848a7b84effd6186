#include <QCoreApplication>

#include <gtest/gtest.h>
#include <spdlog/spdlog.h>

#include <csignal>

int main(int argc, char** argv)
{
    testing::InitGoogleTest(&argc, argv);
    const QCoreApplication application(argc, argv);
    std::signal(SIGPIPE, SIG_IGN);
    spdlog::set_level(spdlog::level::off);
    const int status = RUN_ALL_TESTS();
    // A filter that matches nothing must not pass.
    return testing::UnitTest::GetInstance()->test_to_run_count() == 0 ? 1 : status;
}
