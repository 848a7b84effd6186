#include "app/cli/Login.h"

#include "app/cli/Console.h"
#include "core/inventory/Inventory.h"

namespace rockyard::cli {

Prompter consolePrompter(const Context& context, const QString& hostName, bool keepInKeychain)
{
    using Kind = LoginQuestion::Kind;
    const auto asked = std::make_shared<QStringList>();
    return [=, stop = context.stop](const LoginQuestion& question) -> LoginAnswer {
        if (!question.needsAnswer()) {
            printNote(question.summary());
            return {};
        }
        if (!canAsk() && question.kind == Kind::HostKey) {
            throw Unanswered(question, hostName);
        }
        if (!canAsk() && asked->contains(question.subject)) {
            throw Error(question.complaint.isEmpty() ? question.summary() : question.complaint,
                        "Run the command again to retry.");
        }
        *asked << question.subject;
        if (canAsk() && !question.complaint.isEmpty()) {
            printNote(question.complaint);
        }
        if (question.kind == Kind::HostKey) {
            printNote(question.summary());
            const QString prompt = QString("Trust this key of %1? [y/N] ").arg(question.host);
            if (!QStringList{"y", "yes"}.contains(ask(prompt, Echo::On, stop).trimmed().toLower())) {
                throw Error(QString("The key of %1 was not trusted.").arg(question.host),
                            "Nothing was sent to the host.");
            }
            return {};
        }
        QString prompt = QString("%1\n(%2) %3 ").arg(question.detail, question.host, question.subject).trimmed() + ' ';
        if (question.kind != Kind::Prompt) {
            prompt =
                QString("(%1) %2 for %3: ")
                    .arg(question.host, question.kind == Kind::Password ? "Password" : "Passphrase", question.subject);
        }
        const QString text = ask(prompt, question.echo ? Echo::On : Echo::Off, stop);
        if (text.isEmpty() && !canAsk()) {
            throw Error(question.summary(),
                        "Give the answer on a line of standard input, or run the command in a terminal.");
        }
        return {text, keepInKeychain};
    };
}

void settleLogin(const Context& context, const QString& hostName)
{
    if (canAsk()) {
        connectTo(context.services, hostName, context.stop, consolePrompter(context, hostName));
    }
}

HostSession logInAndProbe(const Context& context, const QString& hostName)
{
    settleLogin(context, hostName);
    return probeHostNow(context.services, hostName, context.stop);
}

Container namedContainer(const Context& context, const HostSession& host, const OneContainer& options)
{
    return findContainer(host, options.container, options.foreign ? Whose::Anyones : Whose::Ours, context.stop);
}

} // namespace rockyard::cli
