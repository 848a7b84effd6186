#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/SharedOptions.h"
#include "app/cli/Syntax.h"
#include "core/inventory/NamedSecrets.h"
#include "core/recipes/Validation.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

struct OneSecret : CommandOptions {
    const QString& secret =
        syntax.text("NAME", "The secret's name, as used in a recipe or with --secret", {.required = true});
};

void printSecretState(const Context& context, const OneSecret& options, bool kept)
{
    const QString& name = options.secret;
    printResult(context, {{"name", name}, {"kept", kept}},
                QString(kept ? "The keychain holds %1." : "The keychain no longer holds %1.").arg(name));
}

int secretSet(const Context& context, const OneSecret& options)
{
    const QString& name = options.secret;
    requireSecretName(name);
    const QString value = isatty(STDIN_FILENO) == 1 ? ask(QString("Value of %1: ").arg(name), Echo::Off, context.stop)
                                                    : readTextFile("/dev/stdin");
    if (!keepNamedSecret(context.services, name, value, context.stop)) {
        throw Error("There is no keychain to keep the secret in.",
                    "Start one, such as gnome-keyring. Or build from the window, which keeps it until you quit.");
    }
    printSecretState(context, options, true);
    return 0;
}

int secretRemove(const Context& context, const OneSecret& options)
{
    forgetNamedSecret(context.services, options.secret, context.stop);
    printSecretState(context, options, false);
    return 0;
}

} // namespace

void declareSecretCommands(Syntax program)
{
    const Syntax secrets = program.group("secret", "Tokens and passwords for recipes and launches");
    secrets.command("set", "Save a secret in the keychain; its value is read from standard input", secretSet);
    secrets.command("remove", "Delete a secret from the keychain", secretRemove);
}

} // namespace rockyard::cli
