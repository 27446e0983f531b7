#include "ui/workshop/name_dialog.h"

#include "ui/kit/presentation.h"
#include "ui/kit/reason_label.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

#include <utility>

namespace polhode::ui {

NameDialog::NameDialog(Request request, QWidget* parent)
    : QDialog(parent), request_(std::move(request)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(request_.title);
    setMinimumWidth(440);
    auto* form = new QFormLayout(this);
    const auto addLine = [form](const char* key, const QString& label, const QString& tip,
                                const std::string& text) {
        auto* line = new QLineEdit(QString::fromStdString(text));
        line->setObjectName(key);
        line->setAccessibleName(label);
        line->setToolTip(tip);
        form->addRow(label, line);
        return line;
    };
    QLineEdit* name = addLine("entry-name", tr("Name"), tr("What your library lists it as"),
                              request_.suggestion.name);
    QLineEdit* description =
        addLine("entry-description", tr("Description"), tr("One line on what it is good for"),
                request_.suggestion.description);
    name->selectAll();
    description->setPlaceholderText(tr("optional"));
    QLabel* taken = plainLabel(tr("Your library has one of this name, which this will replace."));
    auto* reason = new ReasonLabel;
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    form->addRow(taken);
    form->addRow(reason);
    form->addRow(buttons);
    QPushButton* save = buttons->button(QDialogButtonBox::Save);
    save->setToolTip(tr("Keep it in your library"));
    buttons->button(QDialogButtonBox::Cancel)->setToolTip(tr("Leave your library as it is"));

    const auto typedName = [name] { return name->text().simplified().toStdString(); };
    const auto follow = [=, this] {
        const bool replaces = request_.wouldReplace && request_.wouldReplace(typedName());
        taken->setVisible(replaces);
        save->setText(replaces ? tr("Replace") : tr("Save"));
        save->setEnabled(!typedName().empty());
    };
    follow();
    connect(name, &QLineEdit::textChanged, this, follow);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(buttons, &QDialogButtonBox::accepted, this, [=, this] {
        const Answer answer{typedName(), description->text().simplified().toStdString(),
                            !taken->isHidden()};
        if (reason->attempt([&] { request_.save(answer); })) {
            accept();
        } else {
            follow();
        }
    });
}

} // namespace polhode::ui
