#include "core/base/Logging.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Theme.h"
#include "ui/window/MainWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QFontDatabase>
#include <QLibraryInfo>
#include <QTranslator>

#include <csignal>

using namespace rockyard;

namespace {

void loadTranslations()
{
    const QString ours = QCoreApplication::applicationDirPath() + "/../share/rockyard/translations";
    auto* translator = new QTranslator(qApp);
    // Qt's own dialogs follow only where we do, so that the window keeps to one language.
    if (translator->load(QLocale(), "rockyard", "_", ours) && QCoreApplication::installTranslator(translator)) {
        auto* qt = new QTranslator(qApp);
        if (qt->load(QLocale(), "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath))) {
            QCoreApplication::installTranslator(qt);
        }
    }
}

/// The portable archive brings some, for a system that has none.
void loadFonts()
{
    const QDir ours(QCoreApplication::applicationDirPath() + "/../share/rockyard/fonts");
    for (const QFileInfo& font : ours.entryInfoList(QDir::Files)) {
        QFontDatabase::addApplicationFont(font.filePath());
    }
}

} // namespace

int main(int argc, char** argv)
{
    std::signal(SIGPIPE, SIG_IGN);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("Rockyard");
    QApplication::setApplicationVersion(ROCKYARD_VERSION);
    QApplication::setDesktopFileName("org.rockyard.Rockyard");
    loadTranslations();
    loadFonts();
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
        Banner banner;
        applyTheme(desktopTheme());
        banner.setWindowTitle(QObject::tr("Rockyard can't start"));
        banner.setMinimumWidth(560);
        banner.showError(error);
        QApplication::exec();
        return 1;
    }
}
