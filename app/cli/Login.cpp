#include "app/cli/Login.h"

#include "app/cli/Console.h"
#include "core/hosts/Inventory.h"
#include "core/remote/KnownHosts.h"
#include "core/remote/SshLogin.h"

namespace rockyard::cli {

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
            const QString passphrase =
                ask(QString("Passphrase for %1: ").arg(question.keyFile()), Echo::Off, context.stop);
            unlockKey(question.keyFile(), passphrase, Keep::InMemory, context.services.secrets, context.stop);
            printNote(QString("'rockyard-cli host unlock %1' keeps it in your keychain.").arg(hostName));
        }
    }
}

} // namespace rockyard::cli
