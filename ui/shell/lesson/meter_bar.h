#pragma once

#include <QStringList>
#include <QWidget>

namespace polhode::ui {

class Document;

/// The meters that a lesson chooses, as large live numbers. It takes no room while there are none.
class MeterBar : public QWidget {
    Q_OBJECT

public:
    explicit MeterBar(const Document& document);

    /// As they are drawn, one for each meter.
    QStringList readings() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    int meterCount() const;
    int columnCount() const;
    void fitHeight();

    const Document& document_;
};

} // namespace polhode::ui
