#pragma once

#include "ui/kit/entry.h"

#include <QCompleter>
#include <QStringListModel>

namespace polhode::ui {

class Document;

/// A whole line for a formula. It offers the names that could go on from what is typed.
class FormulaEntry : public Entry {
    Q_OBJECT

public:
    FormulaEntry(const Document& document, std::function<bool(const QString&)> commit);

    /// Takes the keyboard, to go on with this text.
    void beginWith(const QString& text);
    /// Selects the word at this offset of the text in UTF-8.
    void markFault(std::size_t offset);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// Where the name that ends at the cursor starts.
    int wordStart() const;
    void offerNames();
    void complete(const QString& name);

    const Document& document_;
    QCompleter* completer_;
    QStringListModel* names_;
};

} // namespace polhode::ui
