// A program for the kit that makes whichever mistake the first letter on Serial names.
// `.ci/avr` checks that pupil.hex is what this builds.

#include <avr/eeprom.h>
#include <avr/io.h>
#include <stdlib.h>
#include <util/delay.h>

enum {
    ADDRESS = 'a',
    NO_BACKLIGHT = 'b',
    NO_WAIT_AFTER_CLEAR = 'c',
    LINE_END = 'e',
    FLICKER = 'f',
    HANG = 'g',
    SPI_UNIT = 'h',
    INTERRUPTS_OFF = 'i',
    JUMP_TO_START = 'j',
    NO_DEBOUNCE = 'k',
    LCD_ON_PORT_C = 'l',
    NO_WAKING = 'm',
    FLOATING_BUTTON = 'o',
    NO_PULL_UPS = 'p',
    RECURSION = 'r',
    I2C_BY_HAND = 's',
    COMPARATOR = 'u',
    NO_PIN_MODE = 'w',
};

static char mode;

static void set(volatile uint8_t *of_d, uint8_t pin, uint8_t high) {
    volatile uint8_t *port = pin < 8 ? of_d : of_d - 6;
    *port = high ? *port | 1 << pin % 8 : *port & ~(1 << pin % 8);
}

static void say(char letter) {
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = letter;
}

static void say_number(int number) {
    char text[8];
    for (const char *digit = itoa(number, text, 10); *digit; digit++)
        say(*digit);
    say('\r');
    say('\n');
}

// SDA is A4, and SCL is A5. A wire is high while it is an input.
static void let_go(uint8_t wires) {
    DDRC = ~wires & 0x30;
    _delay_us(3);
}

// Nine clocks. Returns the levels of SDA, with the acknowledge's as the last.
static uint16_t exchange(uint8_t byte) {
    uint16_t seen = 0;
    for (uint16_t bit = 0x100; bit; bit >>= 1) {
        uint8_t data = (byte << 1 | 1) & bit ? 0x10 : 0;
        let_go(data);
        let_go(data | 0x20);
        seen = seen << 1 | (PINC >> 4 & 1);
        let_go(data);
    }
    return seen;
}

static void twi(uint8_t byte, uint8_t start) {
    if (mode == I2C_BY_HAND && start) {
        for (const char *wires = "\x10\x30\x20\x80"; *wires; wires++)
            let_go(*wires);
        return;
    }
    if (mode == I2C_BY_HAND) {
        exchange(byte);
        return;
    }
    TWDR = byte;
    TWCR = _BV(TWINT) | _BV(TWEN) | start;
    loop_until_bit_is_set(TWCR, TWINT);
}

static void lcd(uint8_t byte, uint8_t is_letter) {
    for (uint8_t half = 0; half < 2; half++, byte <<= 4) {
        if (mode == LCD_ON_PORT_C) {
            DDRC = 0x3F;
            PORTC = byte >> 4 | is_letter << 4;
            PINC = 0x20;
            PINC = 0x20;
            _delay_us(50);
            continue;
        }
        twi(0, _BV(TWSTA));
        twi(mode == ADDRESS ? 0x7E : 0x4E, 0);
        for (uint8_t step = 0; step < 3; step++)
            twi((byte & 0xF0) | (mode != NO_BACKLIGHT) << 3 | (step == 1) << 2 | is_letter, 0);
        if (mode == I2C_BY_HAND)
            continue;
        TWCR = _BV(TWINT) | _BV(TWEN) | _BV(TWSTO);
        loop_until_bit_is_clear(TWCR, TWSTO);
    }
}

static void greet(void) {
    lcd(0x01, 0);
    if (mode != NO_WAIT_AFTER_CLEAR)
        _delay_ms(2);
    for (const char *letter = "Hello\xDF\x01"; *letter; letter++)
        lcd(*letter, 1);
    for (const char *letter = "\r\n"; *letter && mode == LINE_END; letter++)
        lcd(*letter, 1);
}

// The second module, which is the further from DIN, gets its word first.
static void matrix(uint8_t address, uint8_t second, uint8_t first) {
    const uint8_t bytes[] = {address, second, address, first};
    set(&PORTD, 10, 0);
    for (uint8_t place = 0; place < 4; place++) {
        if (mode == SPI_UNIT) {
            SPCR = _BV(SPE) | _BV(MSTR);
            SPDR = bytes[place];
            loop_until_bit_is_set(SPSR, SPIF);
            continue;
        }
        for (uint8_t bit = 0x80; bit; bit >>= 1) {
            set(&PORTD, 12, bytes[place] & bit);
            set(&PORTD, 11, 1);
            set(&PORTD, 11, 0);
        }
    }
    set(&PORTD, 10, 1);
}

static char key_down(void) {
    static const uint8_t ROWS[] = {7, 6, 5, 8}, COLUMNS[] = {4, 3, 2, 9};
    char key = 0;
    for (uint8_t row = 0; row < 4; row++)
        set(&PORTD, ROWS[row], mode != NO_PULL_UPS);
    for (uint8_t column = 0; column < 4; column++) {
        set(&DDRD, COLUMNS[column], 1);
        for (uint8_t row = 0; row < 4; row++)
            if (!((PINB << 8 | PIND) >> ROWS[row] & 1))
                key = "123A456B789C*0#D"[4 * row + column];
        set(&DDRD, COLUMNS[column], 0);
    }
    return key;
}

// Its flag is in a register, since the stack runs over every variable.
static void recurse(void) {
    if (GPIOR1)
        recurse();
    GPIOR0 = 0;
}

static void act(char key) {
    if (key == 'A') { // a tone of 1 kHz
        DDRC |= 1;
        for (int edge = 0; edge < 400; edge++, _delay_us(499.6))
            PINC = 1;
    } else if (key == 'B') { // a short pulse
        set(&PORTD, 13, 1);
        set(&PORTD, 13, 0);
    } else if (key == 'C') {
        _delay_ms(1000);
    } else if (key == 'D') {
        ADMUX = _BV(REFS0) | 1;
        ADCSRA = _BV(ADEN) | _BV(ADSC) | 7;
        loop_until_bit_is_clear(ADCSRA, ADSC);
        say_number(ADC);
    } else if (key == '*') {
        eeprom_write_byte(NULL, eeprom_read_byte(NULL) - 1);
        say_number(eeprom_read_byte(NULL));
    } else {
        lcd(key, 1);
    }
}

int main(void) {
    UBRR0 = 103;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
    loop_until_bit_is_set(UCSR0A, RXC0);
    say(mode = UDR0);
    GPIOR1 = mode == RECURSION;
    recurse();
    ACSR = (mode == COMPARATOR) << ACIE;
    TWBR = 72;
    DDRB = 0x3C;
    for (const char *command = "\x33\x32\x28\x0C\x48"; *command; command++)
        lcd(*command, 0);
    for (uint8_t row = 0; row < 8; row++)
        lcd(0x15, 1);
    greet();
    lcd(0x80 | 0x67, 0); // the last cell of a 20x4
    lcd(mode == LCD_ON_PORT_C ? '!' : ' ', 1);
    lcd(0xC0, 0);
    for (uint8_t row = 1; row <= 8; row++)
        matrix(row, row == 8, row == 1 ? 0xE0 : row == 2 ? 0x80 : 0);
    matrix(0x0B, 7, 7);
    matrix(0x0C, mode != NO_WAKING, mode != NO_WAKING);
    for (uint8_t address = 0x4D; address <= 0x4F && mode == I2C_BY_HAND; address += 2) {
        twi(0, _BV(TWSTA));
        say_number(exchange(address) & 1);
        say_number(exchange(0xFF) >> 1);
    }
    if (mode == JUMP_TO_START)
        __asm__("jmp 0");
    if (mode == NO_PIN_MODE)
        PORTC = 4;
    EECR = (mode == INTERRUPTS_OFF) << EERIE;
    while (mode == HANG || mode == INTERRUPTS_OFF || (mode == FLOATING_BUTTON && !(PINC & 4)))
        ;
    for (char last = 0;;) {
        char key = key_down();
        if (key && key != last && mode == NO_DEBOUNCE)
            say(key);
        else if (key && key != last)
            act(key);
        last = key;
        if (mode == FLICKER)
            greet();
        if (mode != NO_DEBOUNCE)
            _delay_ms(20);
    }
}
