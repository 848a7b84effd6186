#include "app/cli/Login.h"

#include "app/cli/Console.h"
#include "core/hosts/Inventory.h"
#include "core/remote/KnownHosts.h"

namespace rockyard::cli {

Keep askAndUnlock(const Context& context, const QString& keyFile, Keep wish)
{
    for (int triesLeft = canAsk() ? 2 : 0;; --triesLeft) {
        const QString passphrase = ask(QString("Passphrase for %1: ").arg(keyFile), Echo::Off, context.stop);
        try {
            return unlockKey(keyFile, passphrase, wish, context.services.secrets, context.stop);
        } catch (const Error& error) {
            if (triesLeft == 0) {
                throw Error(error.summary(), "Run the command again to retry.");
            }
            printNote(error.summary());
        }
    }
}

void settleLogin(const Context& context, const QString& hostName)
{
    while (canAsk()) {
        try {
            connectTo(context.services, hostName, context.stop);
            return;
        } catch (const UnknownHostKey& question) {
            printNote(question.summary());
            if (!QStringList{"y", "yes"}.contains(
                    ask("Trust it? [y/N] ", Echo::On, context.stop).trimmed().toLower())) {
                throw Error(QString("The key of %1 was not trusted.").arg(hostName), "Nothing was sent to the host.");
            }
            question.trust();
        } catch (const LockedKey& question) {
            askAndUnlock(context, question.keyFile(), Keep::InMemory);
            printNote(QString("'rockyard-cli host unlock %1' keeps it in your keychain.").arg(hostName));
        }
    }
}

} // namespace rockyard::cli
