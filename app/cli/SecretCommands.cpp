#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "core/inventory/NamedSecrets.h"
#include "core/recipes/Validation.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

void printSecretState(const Context& context, bool kept)
{
    const QString& name = context.options.secret;
    if (context.options.json) {
        printJson(QJsonObject{{"name", name}, {"kept", kept}});
    } else {
        printLine(QString(kept ? "The keychain holds %1." : "The keychain no longer holds %1.").arg(name));
    }
}

} // namespace

int secretSet(const Context& context)
{
    const QString& name = context.options.secret;
    requireSecretName(name);
    const QString value = isatty(STDIN_FILENO) == 1 ? ask(QString("Value of %1: ").arg(name), Echo::Off, context.stop)
                                                    : readTextFile("/dev/stdin");
    if (!keepNamedSecret(context.services, name, value, context.stop)) {
        throw Error("There is no keychain to keep the secret in.",
                    "Start one, such as gnome-keyring. Or build from the window, which keeps it until you quit.");
    }
    printSecretState(context, true);
    return 0;
}

int secretRemove(const Context& context)
{
    forgetNamedSecret(context.services, context.options.secret, context.stop);
    printSecretState(context, false);
    return 0;
}

} // namespace rockyard::cli
