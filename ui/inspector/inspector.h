#pragma once

#include <QWidget>

namespace polhode::ui {

class Document;

/// The properties of the selected thing, or of the world when nothing is selected.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(Document& document, QWidget* parent = nullptr);

    QSize sizeHint() const override;
};

} // namespace polhode::ui
