#include "ui/inspector/fields/formula_entry.h"

#include "physics/core/expression/operations.h"
#include "physics/core/expression/tokens.h"
#include "physics/scene/frame/quantity_table.h"
#include "physics/scene/things.h"
#include "ui/document/document.h"
#include "ui/inspector/page/plan.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QRegularExpression>

namespace polhode::ui {

namespace {

QString writtenName(const Scene& scene, Id id) {
    return QString::fromStdString(nameInFormula(nameOf(scene, id)));
}

/// Its channels, and then the numbers among its properties.
QStringList numbersOfThing(const Scene& scene, Id id) {
    QStringList names;
    const auto add = [&](const std::string& keys) {
        names << writtenName(scene, id) + '.' + QString::fromStdString(keys);
    };
    for (const Quantity* quantity : quantitiesOf(scene, id)) {
        add(quantity->key);
    }
    for (const SectionPlan& section : planFor(scene, id)) {
        for (const auto& [keys, row, access] : section.fields) {
            if (access == Access::Hidden) {
                continue;
            }
            if (row->kind == Kind::Number) {
                add(keys);
            }
            for (const char* part : {".x", ".y", ".z"}) {
                if (row->kind == Kind::Vector) {
                    add(keys + part);
                }
            }
        }
    }
    names.removeDuplicates();
    return names;
}

QStringList namesThatFollow(const Scene& scene, const QString& word) {
    QStringList names;
    std::vector<Id> ids = idsIn(scene);
    ids.push_back(Id::World);
    for (const Id id : ids) {
        const QString name = writtenName(scene, id);
        if (word.startsWith(name + '.')) {
            return numbersOfThing(scene, id);
        }
        const bool isNumber =
            findById(scene.parameters, id) != nullptr || findById(scene.meters, id) != nullptr;
        names << (isNumber ? name : name + '.');
    }
    names << "t" << "pi";
    for (const std::string_view function : functionNames()) {
        names << QString::fromStdString(std::string(function) + '(');
    }
    return names;
}

} // namespace

FormulaEntry::FormulaEntry(const Document& document, std::function<bool(const QString&)> commit)
    : Entry(std::move(commit)), document_(document), completer_(new QCompleter(this)),
      names_(new QStringListModel(this)) {
    completer_->setModel(names_);
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(completer_, qOverload<const QString&>(&QCompleter::activated), this,
            &FormulaEntry::complete);
    connect(this, &QLineEdit::textEdited, this, &FormulaEntry::offerNames);
}

void FormulaEntry::beginWith(const QString& text) {
    show();
    setFocus();
    setText(text);
    setModified(true);
}

void FormulaEntry::markFault(std::size_t offset) {
    static const QRegularExpression word(R"('[^']*'?[\w.]*|[\w.]+|.)",
                                         QRegularExpression::UseUnicodePropertiesOption);
    const qsizetype start =
        QString::fromUtf8(text().toUtf8().left(static_cast<qsizetype>(offset))).size();
    setSelection(static_cast<int>(start),
                 static_cast<int>(word.match(text(), start).capturedLength()));
}

int FormulaEntry::wordStart() const {
    const QString before = text().left(cursorPosition());
    bool quoted = false;
    int start = 0;
    for (int i = 0; i < before.size(); ++i) {
        quoted = quoted != (before[i] == '\'');
        if (!quoted && !before[i].isLetterOrNumber() && !QStringView(u"'._").contains(before[i])) {
            start = i + 1;
        }
    }
    return start;
}

void FormulaEntry::offerNames() {
    const QString word = text().mid(wordStart(), cursorPosition() - wordStart());
    QStringList names = word.isEmpty() || word.front().isDigit() || !text().startsWith('=')
                            ? QStringList()
                            : namesThatFollow(document_.scene(), word);
    names.removeIf([&](const QString& name) {
        return !name.startsWith(word, Qt::CaseInsensitive) &&
               !name.startsWith('\'' + word, Qt::CaseInsensitive);
    });
    names_->setStringList(names);
    if (names.isEmpty() || names == QStringList{word}) {
        completer_->popup()->hide();
    } else {
        completer_->complete();
        completer_->popup()->setCurrentIndex({});
    }
}

void FormulaEntry::complete(const QString& name) {
    completer_->popup()->hide();
    const int start = wordStart();
    setSelection(start, cursorPosition() - start);
    insert(name); // which offers what can follow a thing's dot
}

// Tab takes the name that is lit, or else the first.
bool FormulaEntry::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Tab &&
        completer_->popup()->isVisible()) {
        complete(names_->stringList().at(std::max(0, completer_->popup()->currentIndex().row())));
        return true;
    }
    return Entry::event(event);
}

// The list of names takes the focus for a moment, which must not submit half a formula.
void FormulaEntry::focusOutEvent(QFocusEvent* event) {
    if (event->reason() != Qt::PopupFocusReason) {
        Entry::focusOutEvent(event);
    }
}

void FormulaEntry::keyPressEvent(QKeyEvent* event) {
    QAbstractItemView* list = completer_->popup();
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (list->isVisible() && enters && list->currentIndex().isValid()) {
        complete(list->currentIndex().data().toString());
    } else if (list->isVisible() && event->key() == Qt::Key_Escape) {
        list->hide();
    } else {
        if (enters) {
            list->hide();
        }
        Entry::keyPressEvent(event);
    }
}

} // namespace polhode::ui
