#include "core/base/Logging.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Theme.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>

#include <csignal>

using namespace rockyard;

int main(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Rockyard");
    QApplication::setApplicationVersion(ROCKYARD_VERSION);
    QApplication::setDesktopFileName("org.rockyard.Rockyard");
    QCommandLineParser parser;
    parser.setApplicationDescription("Builds ROCm images on your GPU machines, and opens shells in them.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.process(application);

    try {
        const Folders folders = Folders::fromEnvironment();
        startLogging(folders.state, "rockyard");
        Services services(folders);
        MainWindow window(services);
        window.show();
        return QApplication::exec();
    } catch (const Error& error) {
        applyTheme(desktopTheme());
        Banner banner;
        banner.setWindowTitle("Rockyard can't start");
        banner.setMinimumWidth(560);
        banner.showError(error);
        QApplication::exec();
        return 1;
    }
}
